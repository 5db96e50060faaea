// Tic-tac-toe, Connect Four, Nim and rock, paper, scissors against their known figures.
#include "games/tictactoe/state.h"
#include "interface/display.h"
#include "interface/heuristics.h"
#include "support/advice.h"

typedef struct {
    int games[3]; // won by O, drawn, won by X
    int positions;
    bool seen[1 << 2 * TTT_CELLS];
} totals;

static void count_games(const kb_rules *rules, const kb_state *state, totals *found) {
    bool *seen = &found->seen[ttt_of(state)->mine << TTT_CELLS | ttt_of(state)->theirs];
    found->positions += !*seen;
    *seen = true;
    if (rules->turn(state) == KB_NOBODY) {
        kb_result result;
        rules->result(state, &result);
        found->games[(int)(2 * result.score[0])]++;
        return;
    }
    kb_move moves[TTT_CELLS];
    for (int i = rules->moves(state, moves) - 1; i >= 0; i--) {
        kb_state next = *state;
        rules->apply(&next, moves[i]);
        count_games(rules, &next, found);
    }
}

static void tictactoe_has_its_games_and_positions(void **state) {
    (void)state;
    static totals found;
    kb_record record = read_record("game: tictactoe");
    count_games(record.setup.game->rules, &record.state, &found);
    assert_int_equal(found.games[2], 131184);
    assert_int_equal(found.games[0], 77904);
    assert_int_equal(found.games[1], 46080);
    assert_int_equal(found.positions, 5478);
    kb_record_free(&record);
}

static int64_t perft(const kb_rules *rules, const kb_state *state, int depth) {
    kb_move moves[7];
    int count = rules->turn(state) == KB_NOBODY ? 0 : rules->moves(state, moves);
    int64_t leaves = depth == 1 ? count : 0;
    for (int i = 0; depth > 1 && i < count; i++) {
        kb_state next = *state;
        rules->apply(&next, moves[i]);
        leaves += perft(rules, &next, depth - 1);
    }
    return leaves;
}

static void connect4_has_its_perft(void **state) {
    (void)state;
    static const int64_t expected[] = {7, 49, 343, 2401, 16807, 117649, 823536, 5673234};
    kb_record record = read_record("game: connect4");
    for (int i = 0; i < KB_COUNT(expected); i++)
        assert_int_equal(perft(record.setup.game->rules, &record.state, i + 1), expected[i]);
    kb_record_free(&record);
}

static void games_end_with_the_right_scores(void **state) {
    (void)state;
    static const struct {
        const char *record;
        float first_seat;
    } cases[] = {
        {"game: connect4; moves: 1,2,2,3,3,4,3,4,4,7,4", 1},
        {"game: connect4; moves: 1,7,6,6,5,5,4,5,4,4,1,4", 0},
        {"game: connect4; moves: 1,2,1,2,1,2,2,1,2,1,2,1, 3,4,3,4,3,4,4,3,4,3,4,3,"
         "5,6,5,6,5,6,6,5,6,5,6,5, 7,7,7,7,7,7",
         0.5F},
        {"game: nim:heaps=2-1; moves: 1-2, 2-1", 0},
        {"game: nim:heaps=2-1,misere=on; moves: 1 – 2, 2 1", 1},
        {"game: rps; moves: rock, scissors", 1},
        {"game: rps; moves: ROCK, бумага", 0},
        {"game: rps; moves: 布, s", 0},
        {"game: rps; moves: paper, paper", 0.5F},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        kb_record record = read_record(cases[i].record);
        kb_result result;
        assert_int_equal(kb_record_turn(&record), KB_NOBODY);
        assert_true(kb_record_result(&record, &result, &(kb_error){0}));
        assert_true(result.score[0] == cases[i].first_seat);
        assert_true(result.score[1] == 1 - cases[i].first_seat);
        kb_record_free(&record);
    }
}

static void wrong_moves_say_why(void **state) {
    (void)state;
    assert_refused("game: tictactoe; moves: 9", "cells are 0 to 8");
    assert_refused("game: tictactoe; moves: 4, 4", "cell 4 is taken");
    assert_refused("game: connect4; moves: 0", "columns are 1 to 7");
    assert_refused("game: connect4; moves: 3,3,3,3,3,3,3", "column 3 is full");
    assert_refused("game: nim; moves: 32", "3-2 takes two from heap 3");
    assert_refused("game: nim; moves: 5-1", "heaps are 1 to 4");
    assert_refused("game: nim; moves: 2-0", "at least one");
    assert_refused("game: nim; moves: 2-99999999999999999999", "heap 2 holds only 3");
    assert_refused("game: nim; moves: 1-1, 1-1", "heap 1 is empty");
    assert_refused("game: rps; moves: rocket", "not rock, paper or scissors");
}

// By plain search. On the way, `rules` must win whatever is won, and the evaluation must agree.
static bool nim_mover_wins(const kb_game *game, const kb_state *state, int mover) {
    kb_result result;
    if (game->rules->turn(state) == KB_NOBODY) {
        game->rules->result(state, &result);
        return result.score[mover] == 1;
    }
    kb_rng rng = kb_rng_from(0);
    kb_move moves[16], chosen = game->heuristics->policies->choose(state, &rng);
    bool wins = false, chosen_wins = false;
    for (int i = game->rules->moves(state, moves) - 1; i >= 0; i--) {
        kb_state next = *state;
        game->rules->apply(&next, moves[i]);
        bool good = !nim_mover_wins(game, &next, 1 - mover);
        wins |= good;
        chosen_wins |= good && moves[i] == chosen;
    }
    game->heuristics->evaluate(state, result.score);
    assert_int_equal(chosen_wins, wins);
    assert_int_equal(result.score[mover] > 0.5F, wins);
    return wins;
}

static void the_nim_sum_decides(void **state) {
    (void)state;
    static const struct {
        const char *spec;
        bool first_wins;
    } cases[] = {
        {"nim:heaps=1-4-5", false},
        {"nim:heaps=1-2-3-4", true},
        {"nim:heaps=1-4-5,misere=on", false},
        {"nim:heaps=1-2-3-4,misere=on", true},
        {"nim:heaps=1-1-1", true},
        {"nim:heaps=1-1-1,misere=on", false},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        kb_record record = deal_record(cases[i].spec, 0);
        assert_int_equal(nim_mover_wins(record.setup.game, &record.state, 0), cases[i].first_wins);
        kb_record_free(&record);
    }
}

static void rules_wins_and_blocks(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"game: tictactoe; moves: 0, 3, 1, 4", "2"},
        {"game: tictactoe; moves: 0, 4, 1", "2"},
        {"game: connect4; moves: 1,7,1,7,1,7", "1"},
        {"game: connect4; moves: 1,1,2,2,4", "3"},
        {"game: connect4", "4"},
        {"game: rps:open=on; moves: rock", "paper"},
        {"game: connect4; moves: 1,2,2,3,3,4,3,4,4", "5"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        for (uint64_t seed = 0; seed < 10; seed++) {
            kb_advice advice;
            get_advice(cases[i][0], "rules", &(kb_ask){.seed = seed}, &advice);
            assert_int_equal(advice.moves[0].move, move_in(cases[i][0], cases[i][1]));
        }
    }
}

static float first_seats_estimate(const char *text) {
    kb_record record = read_record(text);
    float scores[2];
    record.setup.game->heuristics->evaluate(&record.state, scores);
    kb_record_free(&record);
    return scores[0];
}

static void connect4_values_the_centre_and_sees_double_threats(void **state) {
    (void)state;
    assert_true(first_seats_estimate("game: connect4; moves: 4") >
                first_seats_estimate("game: connect4; moves: 2"));
    assert_float_equal(first_seats_estimate("game: connect4; moves: 2, 3, 3"),
                       first_seats_estimate("game: connect4; moves: 6, 5, 5"), 1e-6);
    assert_true(first_seats_estimate("game: connect4; moves: 3,3,4,4,5") > 0.95F);
    assert_true(first_seats_estimate("game: connect4; moves: 1,1,2,2,3") < 0.75F);
}

static void boards_are_described_from_the_top(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"game: tictactoe; moves: 4, 0", "{\"board\":[\"O..\",\".X.\",\"...\"],\"winning\":[]}"},
        {"game: connect4; moves: 1, 1, 7", "{\"board\":[\".......\",\".......\",\".......\",\"....."
                                           "..\",\"O......\",\"X.....X\"],\"winning\":[]}"},
        {"game: nim; moves: 3-2", "{\"heaps\":[1,3,3,7]}"},
        {"game: rps; moves: rock, paper", "{\"signs\":[\"?\",\"paper\"]}"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        kb_record record = read_record(cases[i][0]);
        json_t *fields = record.setup.game->display->describe(&record.state, 1);
        char *dump = json_dumps(fields, JSON_COMPACT);
        assert_string_equal(dump, cases[i][1]);
        free(dump);
        json_decref(fields);
        kb_record_free(&record);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tictactoe_has_its_games_and_positions),
        cmocka_unit_test(connect4_has_its_perft),
        cmocka_unit_test(games_end_with_the_right_scores),
        cmocka_unit_test(wrong_moves_say_why),
        cmocka_unit_test(the_nim_sum_decides),
        cmocka_unit_test(rules_wins_and_blocks),
        cmocka_unit_test(connect4_values_the_centre_and_sees_double_threats),
        cmocka_unit_test(boards_are_described_from_the_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
