#include "support/records.h"

#include "games/registry.h"

kb_record read_record(const char *text) {
    kb_record record;
    kb_error error = {0};
    if (!kb_record_read(&record, text, &error))
        fail_msg("%s\n%s", text, error.message);
    return record;
}

kb_record deal_record(const char *spec, uint64_t seed) {
    kb_setup setup;
    kb_record record = {0};
    kb_error error = {0};
    if (!kb_setup_from_spec(spec, &setup, &error) || !kb_record_deal(&record, &setup, seed, &error))
        fail_msg("%s: %s", spec, error.message);
    return record;
}

kb_view view_of(const kb_record *record, int seat) {
    kb_view view;
    kb_error error = {0};
    assert_true(kb_view_of(&view, record, seat, &error));
    return view;
}

int any_actor(const kb_record *record, kb_rng *rng) {
    unsigned actors = kb_actors_in(record->setup.game->rules, &record->state);
    return kb_nth(actors, kb_popcount(actors) > 1 ? kb_rng_below(rng, kb_popcount(actors)) : 0);
}

void play_randomly(kb_record *record, kb_rng *rng, int plies) {
    for (; plies > 0 && kb_record_turn(record) != KB_NOBODY; plies--) {
        kb_move moves[KB_MAX_MOVES];
        kb_error error = {0};
        const kb_rules *rules = record->setup.game->rules;
        int count = kb_moves_of(rules, &record->state, any_actor(record, rng), moves);
        count = count ? count : rules->moves(&record->state, moves);
        if (!kb_record_play(record, moves[kb_rng_below(rng, count)], &(kb_style){0}, &error))
            fail_msg("%s", error.message);
    }
}

void assert_refused(const char *text, const char *cause) {
    kb_record record;
    kb_error error = {0};
    if (kb_record_read(&record, text, &error))
        fail_msg("accepted: %s", text);
    assert_int_equal(error.status, KB_BAD_INPUT);
    if (!strstr(error.message, cause))
        fail_msg("%s\nexpected \"%s\" in: %s", text, cause, error.message);
}
