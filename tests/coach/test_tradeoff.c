// The reasons that a hint draws from the stake, when no fact about the cards tells the moves apart.
#include "coach/tradeoff.h"
#include "support/records.h"

#define BOMB "game: doudizhu; hand1: 34KKKK; hand2: ?5; hand3: ?5; landlord: 1; bid: 3"
#define CAPPED "game: doudizhu:cap=3; hand1: 34KKKK; hand2: ?5; hand3: ?5; landlord: 1; bid: 3"

static kb_move move_in(const kb_record *record, const char *typed) {
    kb_move move;
    assert_true(kb_record_read_move_by(record, kb_record_turn(record), typed, &(kb_style){0}, &move,
                                       &(kb_error){0}));
    return move;
}

// The kind of reason, or "", where `best` has this win chance and `second` comes next, if any does.
static const char *kind_for(const char *text, const char *best, const char *second, float win) {
    static kb_advice advice;
    kb_record record = read_record(text);
    kb_view view = view_of(&record, kb_record_turn(&record));
    advice.moves[0] = (kb_ranked){.move = move_in(&record, best), .win = win};
    advice.count = 1;
    if (second)
        advice.moves[advice.count++] = (kb_ranked){.move = move_in(&record, second), .win = win};
    const char *kind = kb_reason_by_stakes(&view, &advice).kind;
    kb_view_free(&view);
    kb_record_free(&record);
    return kind ? kind : "";
}

static void only_a_favourite_is_told_that_a_higher_stake_pays(void **unused) {
    (void)unused;
    assert_string_equal(kind_for(BOMB, "KKKK", "3", 0.56F), "favourite");
    assert_string_equal(kind_for(BOMB, "KKKK", "3", 0.54F), "");
    assert_string_equal(kind_for(BOMB, "KKKK", "3", 0.2F), "");
}

static void only_an_underdog_is_told_to_keep_the_stake_low(void **unused) {
    (void)unused;
    assert_string_equal(kind_for(BOMB, "3", "KKKK", 0.44F), "underdog");
    assert_string_equal(kind_for(BOMB, "3", "KKKK", 0.46F), "");
    assert_string_equal(kind_for(BOMB, "3", "KKKK", 0.8F), "");
}

static void neither_is_said_where_the_stake_is_not_the_question(void **unused) {
    (void)unused;
    const char *const cases[][3] = {
        {BOMB, "3", "4"},
        {BOMB, "KKKK", NULL},
        {CAPPED, "KKKK", "3"},
        {CAPPED, "3", "KKKK"},
        {"game: doudizhu; seed: 1", "bid 3", "pass"},
        {"game: doudizhu; seed: 1", "pass", "bid 3"},
        {"game: tictactoe", "0", "4"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        assert_string_equal(kind_for(cases[i][0], cases[i][1], cases[i][2], 0.9F), "");
        assert_string_equal(kind_for(cases[i][0], cases[i][1], cases[i][2], 0.1F), "");
    }
    assert_string_equal(kind_for(BOMB, "KKKK", "3", NAN), "");
    assert_string_equal(kind_for(BOMB, "3", "KKKK", NAN), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_favourite_is_told_that_a_higher_stake_pays),
        cmocka_unit_test(only_an_underdog_is_told_to_keep_the_stake_low),
        cmocka_unit_test(neither_is_said_where_the_stake_is_not_the_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
