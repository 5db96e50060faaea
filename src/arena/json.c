#include "arena/json.h"

#include "games/registry.h"
#include <inttypes.h>

json_t *kb_json_finite(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

// A command or a file name need not be UTF-8, but JSON must.
json_t *kb_json_words(const char *chars) {
    json_t *value = *chars ? json_string(chars) : json_null();
    if (value)
        return value;
    kb_error printable = {0};
    kb_refuse(&printable, "%s", chars);
    return json_string(printable.message);
}

static json_t *text(const kb_text *chars) {
    return kb_json_words(kb_text_string(chars));
}

// JavaScript rounds integers of more than 53 bits, so those go as strings.
static json_t *seed_json(uint64_t seed) {
    return seed >> 53 ? json_sprintf("%" PRIu64, seed) : json_integer((json_int_t)seed);
}

static json_t *sprt_json(const kb_match *match, const kb_tally *tally) {
    double margin = match->margin;
    static const char *const verdicts[] = {"undecided", "better", "not better"};
    return json_pack("{ss sf sf sf}", "verdict", verdicts[tally->verdict], "margin", margin, "llr",
                     kb_sprt_ratio(kb_tested_mean(match, tally), margin), "bound", kb_sprt_bound());
}

json_t *kb_match_json(const kb_match *match, const kb_tally *tally) {
    json_t *by_seat = json_array();
    for (int seat = 0; seat < match->setup.options.seats; seat++)
        json_array_append_new(by_seat, kb_json_finite(kb_mean_value(kb_seat_scores(tally, seat))));
    const kb_entrant *a = &tally->bots[0], *b = &tally->bots[1];
    json_t *object = json_pack("{s[oo] s[oo] si sI so so so so so so so s[ff] si s[ii] s[oo]}",   //
                               "bots", text(&a->spec), text(&b->spec),                            //
                               "nets", text(&a->net_hash), text(&b->net_hash),                    //
                               "deals", tally->score.count,                                       //
                               "games", (json_int_t)tally->score.count * tally->seatings.count,   //
                               "score", kb_json_finite(kb_mean_value(&tally->score)),             //
                               "error", kb_json_finite(kb_mean_error(&tally->score)),             //
                               "points", kb_json_finite(kb_mean_value(&tally->points)),           //
                               "points_error", kb_json_finite(kb_mean_error(&tally->points)),     //
                               "relative", kb_json_finite(kb_mean_value(&tally->relative)),       //
                               "relative_error", kb_json_finite(kb_mean_error(&tally->relative)), //
                               "by_seat", by_seat,                                                //
                               "ms_per_move", kb_ms_per_move(a), kb_ms_per_move(b),               //
                               "thrown_in", tally->thrown_in,                                     //
                               "forfeits", a->forfeits, b->forfeits,                              //
                               "first_forfeit", kb_json_words(a->first_forfeit.message),
                               kb_json_words(b->first_forfeit.message));
    if (match->adjust) {
        json_object_set_new(object, "adjusted", kb_json_finite(kb_mean_value(&tally->adjusted)));
        json_object_set_new(object, "adjusted_error",
                            kb_json_finite(kb_mean_error(&tally->adjusted)));
    }
    if (match->margin > 0)
        json_object_set_new(object, "sprt", sprt_json(match, tally));
    return object;
}

json_t *kb_match_heading(const kb_match *match, bool interrupted) {
    kb_text game = {0};
    kb_write_game_spec(&match->setup, &game);
    json_t *object = json_pack("{ss so so sb}", "version", KB_VERSION, "game", text(&game), "seed",
                               seed_json(match->seed), "interrupted", interrupted);
    kb_text_free(&game);
    return object;
}
