#include "support/advice.h"

bool try_advice(const kb_record *record, const char *spec, const kb_ask *ask, kb_advice *advice,
                kb_error *error) {
    return try_advice_to(record, kb_record_turn(record), spec, ask, advice, error);
}

bool try_advice_to(const kb_record *record, int seat, const char *spec, const kb_ask *ask,
                   kb_advice *advice, kb_error *error) {
    kb_bot *bot = kb_bot_open(spec, &record->setup, &(kb_host){.threads = 1}, error);
    kb_view view;
    assert_true(kb_view_to_act(&view, record, seat, error));
    bool ok = bot && kb_bot_advise(bot, &view, ask, advice, error);
    kb_view_free(&view);
    kb_bot_close(bot);
    return ok;
}

void get_advice(const char *text, const char *spec, const kb_ask *ask, kb_advice *advice) {
    kb_error error = {0};
    kb_record record = read_record(text);
    if (!try_advice(&record, spec, ask, advice, &error))
        fail_msg("%s on \"%s\": %s", spec, text, error.message);
    kb_record_free(&record);
}

kb_move move_in(const char *text, const char *typed) {
    kb_error error = {0};
    kb_record record = read_record(text);
    kb_move move = 0;
    if (!kb_record_read_move(&record, typed, &(kb_style){0}, &move, &error))
        fail_msg("%s: %s", typed, error.message);
    kb_record_free(&record);
    return move;
}

static bool same_figure(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

void assert_same_advice(const kb_advice *a, const kb_advice *b) {
    assert_int_equal(a->count, b->count);
    assert_int_equal(a->iterations, b->iterations);
    assert_int_equal(a->has_cards, b->has_cards);
    if (a->has_cards)
        assert_memory_equal(&a->cards, &b->cards, sizeof a->cards);
    for (int i = 0; i < a->count; i++) {
        assert_int_equal(a->moves[i].move, b->moves[i].move);
        assert_int_equal(a->moves[i].visits, b->moves[i].visits);
        assert_true(same_figure(a->moves[i].win, b->moves[i].win));
        assert_true(same_figure(a->moves[i].error, b->moves[i].error));
    }
}
