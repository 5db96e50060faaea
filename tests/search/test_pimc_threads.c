// The `pimc` bot, on one thread and on several.
#include "support/ranking.h"

static void assert_same_advice(const kb_advice *a, const kb_advice *b) {
    assert_int_equal(a->iterations, b->iterations);
    for (int i = 0; i < a->count; i++) {
        assert_int_equal(a->moves[i].move, b->moves[i].move);
        assert_true(a->moves[i].win == b->moves[i].win);
    }
}

static void adds_up_exact_values(void **unused) {
    (void)unused;
    // Each peasant holds one of 5 and R. Leading the pair wins, and so does nothing else.
    kb_record record = read_record("game: doudizhu; hand1: 344; hand2: 5; hand3: R");
    kb_advice advice = rank_moves(&record, "pimc:deals=50,threads=3", (kb_ask){0});
    assert_int_equal(advice.moves[0].move, typed_move(&record, "44"));
    assert_int_equal(advice.moves[0].visits, 50);
    assert_true(advice.moves[0].win == 1 && advice.moves[1].win == 0);
    kb_record_free(&record);
}

static void weighs_the_guesses(void **unused) {
    (void)unused;
    // Seat 2 holds one of the 34 other cards. The trump ace first always wins; the 6S first wins
    // only if that card is none of the 8 spades and 8 trumps that cover it and let him out.
    kb_record record = read_record("game: durak; trump: H; hand1: 6S AH; hand2: ?");
    kb_advice advice = rank_moves(&record, "pimc:deals=2000,threads=2", (kb_ask){0});
    assert_int_equal(advice.moves[0].move, typed_move(&record, "AH"));
    assert_true(advice.moves[0].win == 1);
    assert_float_equal(advice.moves[1].win, 18.0 / 34, 0.04);
    assert_float_equal(advice.moves[1].error, 0.011, 0.001);
    kb_record_free(&record);
}

static void sees_only_its_view(void **unused) {
    (void)unused;
    kb_record one = read_record("game: durak; hand1: 6S 9D QC; hand2: 7S 8S; deck: AD KD 7H");
    kb_record other = read_record("game: durak; hand1: 6S 9D QC; hand2: AD KD; deck: 8S 7S 7H");
    kb_advice a = rank_moves(&one, "pimc:iterations=5000,threads=2", (kb_ask){.seed = 4});
    kb_advice b = rank_moves(&other, "pimc:iterations=5000,threads=2", (kb_ask){.seed = 4});
    assert_same_advice(&a, &b);
    kb_record_free(&one);
    kb_record_free(&other);
}

static void bids_by_rules(void **unused) {
    (void)unused;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        kb_record record = deal_record("doudizhu", seed);
        assert_int_equal(rank_moves(&record, "pimc:deals=1", (kb_ask){0}).moves[0].move,
                         rank_moves(&record, "rules", (kb_ask){0}).moves[0].move);
        kb_record_free(&record);
    }
}

static void falls_back_on_rules_when_stopped(void **unused) {
    (void)unused;
    atomic_bool stop = true;
    kb_record record = deal_record("doudizhu:bidding=off", 1);
    kb_advice advice = rank_moves(&record, "pimc:ms=60000,threads=2", (kb_ask){.stop = &stop});
    assert_true(isnan(advice.moves[0].win));
    assert_int_equal(advice.moves[0].move, rank_moves(&record, "rules", (kb_ask){0}).moves[0].move);
    kb_record_free(&record);
}

static void plays_whole_games(void **unused) {
    (void)unused;
    static const char *const specs[] = {"doudizhu:bidding=rob", "durak",
                                        "durak:players=5,transfer=on", "tictactoe", "rps"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        kb_record record = deal_record(specs[i], 3);
        kb_error error = {0};
        while (kb_record_turn(&record) != KB_NOBODY) {
            kb_advice advice =
                rank_moves(&record, "pimc:iterations=2000,threads=2,memory=1", (kb_ask){0});
            assert_true(advice.iterations <= 2000);
            assert_true(kb_record_play(&record, advice.moves[0].move, &(kb_style){0}, &error));
        }
        kb_record_free(&record);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adds_up_exact_values),
        cmocka_unit_test(weighs_the_guesses),
        cmocka_unit_test(sees_only_its_view),
        cmocka_unit_test(bids_by_rules),
        cmocka_unit_test(falls_back_on_rules_when_stopped),
        cmocka_unit_test(plays_whole_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
