// The `minimax` bot.
#include "support/ranking.h"

#define AMPLE "minimax:iterations=1000000,memory=1"

// The moves, all below 32, that the bot makes there over many seeds, as bits.
static unsigned choices(const char *text, const char *spec) {
    kb_record record = read_record(text);
    unsigned made = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        kb_ask ask = {.seed = seed, .best_only = seed % 2};
        made |= 1U << rank_moves(&record, spec, ask).moves[0].move;
    }
    kb_record_free(&record);
    return made;
}

static void takes_the_nearest_win(void **unused) {
    (void)unused;
    // 3 and 6 also win, with a fork.
    assert_int_equal(choices("game: tictactoe; moves: 0, 1, 4, 2", AMPLE), 1U << 8);
}

static void takes_the_farthest_loss(void **unused) {
    (void)unused;
    // Blocking loses to a fork, and any other move at once.
    assert_int_equal(choices("game: tictactoe; moves: 0, 1, 4", AMPLE), 1U << 8);
}

static void chooses_at_random_among_equals(void **unused) {
    (void)unused;
    assert_int_equal(choices("game: tictactoe; moves: 4", AMPLE), 0505); // the corners
}

static void estimates_where_it_cannot_finish(void **unused) {
    (void)unused;
    // Only a disc next to them stops the open two from becoming an open three.
    unsigned made = choices("game: connect4; moves: 4, 4, 3", "minimax:iterations=3000,memory=1");
    assert_int_equal(made & ~(1U << 1 | 1U << 4), 0);

    kb_record record = read_record("game: connect4");
    kb_advice advice = rank_moves(&record, "minimax:iterations=20000", (kb_ask){0});
    assert_in_range(advice.iterations, 1, 20000);
    assert_in_range(advice.moves[0].move, 2, 4);
    assert_true(advice.moves[0].win < 1 && advice.moves[6].win > 0 && isnan(advice.moves[0].error));
    kb_record_free(&record);
}

static void reports_proved_values(void **unused) {
    (void)unused;
    kb_record record =
        read_record("game: durak:limit=1,open=on; trump: H; hand1: AD 6H 10S; hand2: KD JH AS");
    kb_advice advice = rank_moves(&record, AMPLE, (kb_ask){0});
    assert_int_equal(advice.moves[0].move, typed_move(&record, "AD"));
    assert_true(advice.moves[0].win == 0.5F && advice.moves[0].error == 0);
    assert_true(advice.moves[1].win == 0 && advice.moves[2].win == 0);
    kb_record_free(&record);
}

static void plays_open_card_games_from_the_start(void **unused) {
    (void)unused;
    static const char *const specs[] = {"doudizhu:open=on", "durak:open=on,transfer=on",
                                        "durak:open=on,players=4"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        kb_record record = deal_record(specs[i], 3);
        kb_error error = {0};
        while (kb_record_turn(&record) != KB_NOBODY) {
            kb_advice advice = rank_moves(&record, "minimax:iterations=500,memory=1", (kb_ask){0});
            assert_true(kb_record_play(&record, advice.moves[0].move, &(kb_style){0}, &error));
        }
        kb_record_free(&record);
    }
}

static void refuses_hidden_cards(void **unused) {
    (void)unused;
    kb_error error = {0};
    kb_move move;
    kb_record record = deal_record("durak", 1);
    kb_bot *bot = kb_bot_open(AMPLE, &record.setup, &(kb_host){0}, &error);
    assert_false(kb_bot_choose(bot, &record, 1, NULL, &move, &error));
    assert_non_null(strstr(error.message, "open=on"));
    kb_bot_close(bot);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_nearest_win),
        cmocka_unit_test(takes_the_farthest_loss),
        cmocka_unit_test(chooses_at_random_among_equals),
        cmocka_unit_test(estimates_where_it_cannot_finish),
        cmocka_unit_test(reports_proved_values),
        cmocka_unit_test(plays_open_card_games_from_the_start),
        cmocka_unit_test(refuses_hidden_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
