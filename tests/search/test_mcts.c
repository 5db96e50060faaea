// uct and ismcts: their choices, their figures, their limits and their proofs.
#include "search/mcts/iteration.h"
#include "search/mcts/mcts.h"
#include "search/solver/solve.h"
#include "support/advice.h"

#define ENDGAME "; trump: H; hand1: AD 6H 10S; hand2: KD JH AS"

static void assert_best(const char *text, const char *spec, const char *best, int seeds) {
    for (int seed = 0; seed < seeds; seed++) {
        kb_advice advice;
        get_advice(text, spec, &(kb_ask){.seed = (uint64_t)seed}, &advice);
        if (advice.moves[0].move != move_in(text, best))
            fail_msg("%s misses %s in \"%s\" with seed %d", spec, best, text, seed);
    }
}

static void uct_finds_the_ace_in_the_endgames(void **state) {
    (void)state;
    assert_best("game: durak:simple=on" ENDGAME, "uct:iterations=3000", "AD", 50);
    assert_best("game: durak:limit=1" ENDGAME, "uct:iterations=3000", "AD", 50);
}

static void uct_answers_a_corner_with_the_centre(void **state) {
    (void)state;
    assert_best("game: tictactoe; moves: 0", "uct:iterations=3000", "4", 50);
}

// The second peasant goes out with his pair only if the first lets his ace stand.
static void a_peasant_makes_way_for_his_partner(void **state) {
    (void)state;
    assert_best("game: doudizhu:open=on; landlord: 1; hand1: 5K; hand2: 33; hand3: 246; "
                "table: A; owner: 2; turn: 3",
                "uct:iterations=200", "pass", 5);
}

static void a_cut_playout_is_evaluated(void **state) {
    (void)state;
    // One visit to each move finds the only win, as Nim's evaluation is the nim-sum.
    assert_best("game: nim:heaps=20-3-4", "uct:iterations=27,depth=0", "1-13", 5);
    assert_best("game: nim:heaps=20-3-4", "uct:iterations=27,playout=rules", "1-13", 5);
}

static void uct_refuses_hidden_cards(void **state) {
    (void)state;
    kb_record record = deal_record("durak", 1);
    kb_advice advice;
    kb_error error = {0};
    assert_false(try_advice(&record, "uct:iterations=1", &(kb_ask){0}, &advice, &error));
    assert_true(strstr(error.message, "open=on") && strstr(error.message, "ismcts"));
    kb_record_free(&record);
}

static void rps_is_mixed_evenly_from_either_seat(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"game: rps", "ismcts:iterations=100"},
        {"game: rps", "ismcts:iterations=4,solver=on"},
        {"game: rps", "uct:iterations=100"},
        {"game: rps; moves: rock", "ismcts:iterations=100,solver=on"},
    };
    for (int i = 0; i < KB_COUNT(cases); i++) {
        int chosen[3] = {0};
        double win = 0;
        for (uint64_t seed = 0; seed < 1500; seed++) {
            kb_advice advice;
            get_advice(cases[i][0], cases[i][1], &(kb_ask){.seed = seed}, &advice);
            chosen[advice.moves[0].move]++;
            for (int j = 0; j < 3; j++)
                win += advice.moves[j].win * (double)advice.moves[j].visits / advice.iterations;
        }
        for (int sign = 0; sign < 3; sign++)
            assert_in_range(chosen[sign], 430, 570);
        assert_float_equal(win / 1500, 0.5, 0.03); // nobody has learnt a reply
    }
    kb_advice open;
    get_advice("game: rps:open=on", "ismcts:iterations=3000", &(kb_ask){0}, &open);
    assert_true(open.moves[0].win < 0.1F);
}

static void a_thrown_in_deal_is_no_loss(void **state) {
    (void)state;
    const char *text = "game: doudizhu; hand1: ?17; hand2: ?17; hand3: 33445578899JJQQKK;"
                       "kitty: ?3; moves: pass, pass";
    kb_advice advice;
    kb_move pass = move_in(text, "pass");
    get_advice(text, "ismcts:iterations=10", &(kb_ask){.moves = &pass, .count = 1}, &advice);
    assert_true(advice.moves[0].win == 0.5F);
}

// Each score is 0 or 1 here, so the standard error follows from the mean.
static void the_figures_add_up(void **state) {
    (void)state;
    static const char *const records[] = {"game: nim", "game: doudizhu:bidding=off; seed: 3"};
    for (int i = 0; i < KB_COUNT(records); i++) {
        kb_advice advice;
        get_advice(records[i], "ismcts:iterations=1000,playout=random", &(kb_ask){0}, &advice);
        int64_t visits = 0;
        for (int j = 0; j < advice.count; j++) {
            kb_ranked ranked = advice.moves[j];
            visits += ranked.visits;
            assert_true(j == 0 || ranked.visits <= advice.moves[j - 1].visits);
            float variance = ranked.win * (1 - ranked.win) / (float)(ranked.visits - 1);
            if (variance > 0)
                assert_float_equal(ranked.error, sqrtf(variance), 1e-4);
            else
                assert_true(ranked.error > 0);
        }
        assert_int_equal(visits, 1000);
    }
}

static void moves_not_yet_tried_have_no_figures(void **state) {
    (void)state;
    kb_advice advice;
    get_advice("game: tictactoe", "uct:iterations=1", &(kb_ask){0}, &advice);
    assert_true(advice.moves[0].visits == 1 && isnan(advice.moves[0].error));
    assert_true(advice.moves[8].visits == 0 && isnan(advice.moves[8].win));
}

static void only_the_moves_asked_about_are_searched(void **state) {
    (void)state;
    kb_advice advice;
    kb_ask ask = {.moves = (kb_move[]){5, 8}, .count = 2};
    get_advice("game: tictactoe; moves: 0, 3, 1, 4", "uct:iterations=100", &ask, &advice);
    assert_int_equal(advice.moves[0].move, 5);
    assert_int_equal(advice.moves[0].visits + advice.moves[1].visits, 100);
}

static void a_stopped_search_still_answers(void **state) {
    (void)state;
    atomic_bool stop = true;
    kb_advice advice;
    get_advice("game: connect4", "uct:iterations=2000000000", &(kb_ask){.stop = &stop}, &advice);
    assert_in_range(advice.iterations, 1, 100);
}

static void stopping_early_keeps_the_best_move(void **state) {
    (void)state;
    int64_t saved = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        kb_advice whole, early;
        get_advice("game: tictactoe", "uct:iterations=1000", &(kb_ask){.seed = seed}, &whole);
        get_advice("game: tictactoe", "uct:iterations=1000",
                   &(kb_ask){.seed = seed, .best_only = true}, &early);
        assert_int_equal(early.moves[0].move, whole.moves[0].move);
        saved += whole.iterations - early.iterations;
    }
    assert_true(saved > 0);
}

static void a_full_arena_stops_growing_but_not_searching(void **state) {
    (void)state;
    static const char *const games[] = {"connect4", "durak"};
    const size_t memory = 20000;
    for (int i = 0; i < KB_COUNT(games); i++) {
        kb_record record = deal_record(games[i], 1);
        kb_view view = view_of(&record, kb_record_turn(&record));
        kb_move moves[KB_MAX_MOVES];
        kb_question question = {&view, moves, record.setup.game->rules->moves(&record.state, moves),
                                .rng = NULL};
        kb_mcts_worker worker;
        assert_true(kb_mcts_begin(&worker, &(kb_mcts_settings){.c = 1, .depth = KB_TO_THE_END},
                                  &question, memory, 1));
        kb_mcts_iterate(&worker, 5000);
        size_t node_bytes = kb_node_bytes(worker.many_worlds);
        assert_true(node_bytes <= (worker.many_worlds ? 32 : 24));
        assert_in_range(worker.tree.capacity * node_bytes, 1, memory);
        assert_true(worker.tree.used * node_bytes > memory * 9 / 10);
        const kb_node *root = &worker.tree.nodes[KB_ROOT];
        uint32_t visits = 0;
        for (int j = 0; j < root->count; j++)
            visits += worker.tree.nodes[root->children + j].visits;
        assert_int_equal(visits, 5000);
        kb_tree_free(&worker.tree);
        kb_view_free(&view);
        kb_record_free(&record);
    }
}

static void a_mean_keeps_moving_past_what_a_float_can_count(void **state) {
    (void)state;
    kb_node node = {.count = 7, .proof = KB_PROVEN_WIN, .picked = 3};
    kb_node_visit(&node, 1, false);
    node.visits = 1 << 25;
    for (int i = 0; i < 1 << 20; i++)
        kb_node_visit(&node, 0.5F, false);
    assert_float_equal(kb_node_mean(&node), 32.5 / 33, 1e-5);
    assert_true(node.count == 7 && node.proof == KB_PROVEN_WIN && node.picked == 3);
}

// If the search ends early with a proof, the proven figures must be alpha-beta's.
static bool check_proofs(const kb_record *record) {
    kb_advice advice;
    kb_error error = {0};
    assert_true(
        try_advice(record, "uct:iterations=20000,solver=on", &(kb_ask){0}, &advice, &error));
    if (advice.iterations == 20000)
        return false;
    kb_solver *solver = kb_solver_open(&record->setup, 1 << 20, &error);
    kb_solver_begin(solver, &(kb_limits){0});
    int seat = kb_record_turn(record);
    float value = (float)(kb_solve(solver, &record->state, seat) + 1) / 2;
    assert_true(advice.moves[0].win == value && advice.moves[0].error == 0);
    for (int i = 0; i < (value == 1 ? 1 : advice.count); i++) {
        kb_state next = record->state;
        record->setup.game->rules->apply(&next, advice.moves[i].move);
        assert_true(advice.moves[i].win == (float)(kb_solve(solver, &next, seat) + 1) / 2);
    }
    kb_solver_close(solver);
    return true;
}

static void the_solver_agrees_with_alpha_beta(void **state) {
    (void)state;
    static const char *const starts[] = {
        "game: tictactoe",
        "game: nim:heaps=2-3-4,misere=on",
        "game: durak; trump: H; hand1: 6S 9D JH QD; hand2: 6H 8D 8H JS",
        "game: doudizhu:open=on; landlord: 1; hand1: 3559K; hand2: 46Q; hand3: 77A",
    };
    kb_rng rng = kb_rng_from(1);
    int asked = 0, proven = 0;
    for (int i = 0; i < 10 * KB_COUNT(starts); i++) {
        kb_record record = read_record(starts[i % KB_COUNT(starts)]);
        for (play_randomly(&record, &rng, 2); kb_record_turn(&record) != KB_NOBODY;) {
            proven += check_proofs(&record);
            asked++;
            play_randomly(&record, &rng, 1);
        }
        kb_record_free(&record);
    }
    assert_true(proven > asked * 9 / 10);
}

static void among_three_sides_a_win_is_proven(void **state) {
    (void)state;
    kb_advice advice;
    get_advice("game: durak:players=3,open=on; trump: H; hand1: AH; hand2: 6S 7S; hand3: 8S 9S",
               "uct:iterations=100000,solver=on", &(kb_ask){0}, &advice);
    assert_true(advice.iterations < 100000 && advice.moves[0].win == 1);
}

static void nothing_is_proven_from_hidden_cards(void **state) {
    (void)state;
    const char *text = "game: durak; trump: H; hand1: AD 6H; hand2: ?2";
    kb_advice with, without;
    get_advice(text, "ismcts:iterations=2000,solver=on", &(kb_ask){0}, &with);
    get_advice(text, "ismcts:iterations=2000", &(kb_ask){0}, &without);
    assert_same_advice(&with, &without);
    assert_true(with.moves[0].win < 1 && with.moves[0].error > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uct_finds_the_ace_in_the_endgames),
        cmocka_unit_test(uct_answers_a_corner_with_the_centre),
        cmocka_unit_test(a_peasant_makes_way_for_his_partner),
        cmocka_unit_test(a_cut_playout_is_evaluated),
        cmocka_unit_test(uct_refuses_hidden_cards),
        cmocka_unit_test(rps_is_mixed_evenly_from_either_seat),
        cmocka_unit_test(a_thrown_in_deal_is_no_loss),
        cmocka_unit_test(the_figures_add_up),
        cmocka_unit_test(moves_not_yet_tried_have_no_figures),
        cmocka_unit_test(only_the_moves_asked_about_are_searched),
        cmocka_unit_test(a_stopped_search_still_answers),
        cmocka_unit_test(stopping_early_keeps_the_best_move),
        cmocka_unit_test(a_full_arena_stops_growing_but_not_searching),
        cmocka_unit_test(a_mean_keeps_moving_past_what_a_float_can_count),
        cmocka_unit_test(the_solver_agrees_with_alpha_beta),
        cmocka_unit_test(among_three_sides_a_win_is_proven),
        cmocka_unit_test(nothing_is_proven_from_hidden_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
