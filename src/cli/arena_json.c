// The arena's results for programs.
#include "cli/arena.h"

#include <inttypes.h>

static json_t *number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

// Null if it is empty. A command or a file name need not be UTF-8, but JSON must.
static json_t *string(const char *chars) {
    json_t *value = *chars ? json_string(chars) : json_null();
    if (value)
        return value;
    kb_error printable = {0};
    kb_refuse(&printable, "%s", chars);
    return json_string(printable.message);
}

static json_t *text(const kb_text *chars) {
    return string(kb_text_string(chars));
}

// JavaScript rounds integers of more than 53 bits, so those go as strings.
static json_t *seed_json(uint64_t seed) {
    return seed >> 53 ? json_sprintf("%" PRIu64, seed) : json_integer((json_int_t)seed);
}

static json_t *sprt_json(const kb_tally *tally, double margin) {
    static const char *const verdicts[] = {"undecided", "better", "not better"};
    return json_pack("{ss sf sf sf}", "verdict", verdicts[tally->verdict], "margin", margin, "llr",
                     kb_sprt_ratio(&tally->relative, margin), "bound", kb_sprt_bound());
}

static json_t *match_json(const kb_arena *arena, const kb_tally *tally) {
    json_t *by_seat = json_array();
    for (int seat = 0; seat < arena->match.setup.options.seats; seat++)
        json_array_append_new(by_seat, number(kb_mean_value(kb_seat_scores(tally, seat))));
    const kb_entrant *a = &tally->bots[0], *b = &tally->bots[1];
    json_t *object = json_pack("{s[oo] s[oo] si sI so so so so so so so s[ff] si s[ii] s[oo]}", //
                               "bots", text(&a->spec), text(&b->spec),                          //
                               "nets", text(&a->net_hash), text(&b->net_hash),                  //
                               "deals", tally->score.count,                                     //
                               "games", (json_int_t)tally->score.count * tally->seatings.count, //
                               "score", number(kb_mean_value(&tally->score)),                   //
                               "error", number(kb_mean_error(&tally->score)),                   //
                               "points", number(kb_mean_value(&tally->points)),                 //
                               "points_error", number(kb_mean_error(&tally->points)),           //
                               "relative", number(kb_mean_value(&tally->relative)),             //
                               "relative_error", number(kb_mean_error(&tally->relative)),       //
                               "by_seat", by_seat,                                              //
                               "ms_per_move", kb_ms_per_move(a), kb_ms_per_move(b),             //
                               "thrown_in", tally->thrown_in,                                   //
                               "forfeits", a->forfeits, b->forfeits,                            //
                               "first_forfeit", string(a->first_forfeit.message),
                               string(b->first_forfeit.message));
    if (arena->match.margin > 0)
        json_object_set_new(object, "sprt", sprt_json(tally, arena->match.margin));
    return object;
}

static json_t *standings_json(const kb_arena *arena) {
    kb_standing standings[KB_MAX_ARENA_BOTS];
    kb_arena_standings(arena, standings);
    json_t *list = json_array();
    for (int i = 0; i < arena->spec_count; i++)
        json_array_append_new(list,
                              json_pack("{so so}", "bot", text(&arena->specs[standings[i].bot]),
                                        "score", number(standings[i].score)));
    return list;
}

json_t *kb_arena_json(const kb_arena *arena) {
    json_t *object =
        json_pack("{ss so so sb}", "version", KB_VERSION, "game", text(&arena->game), "seed",
                  seed_json(arena->match.seed), "interrupted", arena->interrupted);
    if (arena->mode == KB_SINGLE_MATCH) {
        json_object_update_new(object, match_json(arena, &arena->pairings[0].tally));
        return object;
    }
    json_t *matches = json_array();
    for (int i = 0; i < arena->begun; i++) {
        json_t *match = match_json(arena, &arena->pairings[i].tally);
        if (arena->mode == KB_SWEEP)
            json_object_set_new(match, "value", string(arena->values[i]));
        json_array_append_new(matches, match);
    }
    json_object_set_new(object, "matches", matches);
    if (arena->mode == KB_SWEEP)
        json_object_set_new(object, "sweep", string(arena->swept));
    else
        json_object_set_new(object, "standings", standings_json(arena));
    return object;
}
