#include "record/complete.h"

#include "record/view.h"

static kb_move any_move(const kb_record *record, kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    int count = record->setup.game->rules->moves(&record->state, moves);
    return moves[kb_rng_below(rng, count)];
}

static bool complete(kb_record *record, const kb_view *known, uint64_t seed, kb_error *error) {
    kb_rng rng = kb_rng_from(seed);
    kb_world world;
    kb_view_sample(known, &rng, &world);
    bool ok = kb_record_begin(record, &world.setup, error);
    for (int i = 0; ok && i < known->seen.count; i++) {
        kb_move move = known->seen.moves[i];
        ok = kb_record_play(record, move == KB_UNSEEN_MOVE ? any_move(record, &rng) : move,
                            &(kb_style){.lang = error->lang}, error);
    }
    return ok;
}

// Cards that are out of play are known to all once a text has no `?`, and must be so from the
// start.
static bool read_again(kb_record *record, kb_error *error) {
    kb_text text = {0};
    kb_record_write(record, &text);
    kb_record_free(record);
    bool ok =
        text.failed ? kb_no_memory(error) : kb_record_read(record, kb_text_string(&text), error);
    kb_text_free(&text);
    return ok;
}

bool kb_record_read_complete(kb_record *record, const char *text, uint64_t seed, kb_error *error) {
    kb_view known = {.seat = KB_NOBODY};
    *record = (kb_record){0};
    bool ok = kb_record_read(&known.seen, text, error) &&
              kb_record_check_turn(&known.seen, error) && complete(record, &known, seed, error) &&
              read_again(record, error);
    kb_view_free(&known);
    if (!ok)
        kb_record_free(record);
    return ok;
}
