// What `expert` promises, whatever the taste of its nets.
#include "bots/bot.h"
#include "search/solver/best_response.h"
#include "search/solver/solve.h"
#include "support/advice.h"

static kb_advice advice;

static kb_bot *open_bot(const char *spec, const kb_record *record) {
    kb_error error = {0};
    kb_bot *bot = kb_bot_open(spec, &record->setup, &(kb_host){0}, &error);
    if (!bot)
        fail_msg("%s", error.message);
    return bot;
}

static kb_move advise(kb_bot *bot, const kb_record *record, uint64_t seed, bool best_only) {
    kb_view view = view_of(record, kb_record_turn(record));
    kb_ask ask = {.seed = seed, .best_only = best_only, .with_cards = !best_only};
    assert_true(kb_bot_advise(bot, &view, &ask, &advice, &(kb_error){0}));
    kb_view_free(&view);
    return advice.moves[0].move;
}

static void assert_bot_plays(const char *spec, const char *text, const char *wanted) {
    kb_record record = read_record(text);
    kb_move move;
    assert_true(kb_record_read_move(&record, wanted, &(kb_style){0}, &move, &(kb_error){0}));
    for (int i = 0; i < 2; i++) {
        kb_bot *bot = open_bot(spec, &record);
        assert_int_equal(advise(bot, &record, (uint64_t)i, i), move);
        assert_true(advice.moves[0].win == 1 && advice.moves[0].error == 0);
        kb_bot_close(bot);
    }
    kb_record_free(&record);
}

static void assert_plays(const char *text, const char *wanted) {
    assert_bot_plays("expert:iterations=200", text, wanted);
    assert_bot_plays("expert:iterations=200,goal=win", text, wanted);
}

static void plays_out_an_unbeatable_run(void **state) {
    (void)state;
    assert_plays("game: doudizhu; landlord: 1; hand1: 3R; hand2: ?3; hand3: ?2", "R");
    assert_plays("game: doudizhu; landlord: 1; hand1: ?1; hand2: 344; hand3: ?9; turn: 2", "44");
}

static void keeps_a_bomb_whole_if_the_win_stays_sure(void **state) {
    (void)state;
    kb_record record = read_record("game: doudizhu; landlord: 1; hand1: 392222R; hand2: ?6;"
                                   "hand3: ?5; moves: R, pass, pass");
    kb_bot *bot = open_bot("expert:iterations=200", &record);
    kb_state after = record.state;
    assert_int_not_equal(record.setup.game->rules->apply(&after, advise(bot, &record, 0, true)),
                         KB_NOBODY);
    assert_true(advice.moves[0].win == 1 && advice.moves[0].error == 0);
    kb_bot_close(bot);
    kb_record_free(&record);
    // A last solo would come before our bomb.
    assert_plays("game: doudizhu; landlord: 1; hand1: 342222R; hand2: ?6; hand3: ?1;"
                 "moves: R, pass, pass",
                 "222234");
    // So might a last bomb, a risk that only points can be worth.
    assert_bot_plays("expert:iterations=200,goal=win",
                     "game: doudizhu; landlord: 1; hand1: 392222R; hand2: ?4; hand3: ?5;"
                     "moves: R, pass, pass",
                     "222239");
}

static void a_move_that_ends_the_game_has_its_true_points(void **state) {
    (void)state;
    kb_record record = read_record("game: doudizhu; landlord: 1; hand1: 392222R; hand2: ?6;"
                                   "hand3: ?1; moves: R, pass, pass");
    kb_bot *bot = open_bot("expert:iterations=200", &record);
    advise(bot, &record, 0, false);
    int last_moves = 0;
    for (int i = 0; i < advice.count; i++) {
        kb_state after = record.state;
        if (record.setup.game->rules->apply(&after, advice.moves[i].move) == KB_NOBODY)
            last_moves += advice.moves[i].points == 2;
    }
    assert_int_equal(last_moves, 1);
    kb_bot_close(bot);
    kb_record_free(&record);
}

static void a_tuning_option_changes_the_search(void **state) {
    (void)state;
    static const char *const specs[] = {"expert:iterations=100,margin=0",
                                        "expert:iterations=100,margin=1"};
    kb_record record = deal_record("doudizhu:bidding=off", 7);
    for (int i = 0; i < KB_COUNT(specs); i++) {
        kb_bot *bot = open_bot(specs[i], &record);
        advise(bot, &record, 1, false);
        int tried = 0;
        for (int m = 0; m < advice.count; m++)
            tried += advice.moves[m].visits > 0;
        assert_int_equal(tried, i ? 12 : 1);
        kb_bot_close(bot);
    }
    kb_record_free(&record);
}

// The sum of every move's win chance, each played in the same deals.
static double all_chances(kb_bot *bot, const kb_record *record) {
    kb_view view = view_of(record, kb_record_turn(record));
    assert_true(kb_bot_advise(bot, &view, &(kb_ask){.compare = true}, &advice, &(kb_error){0}));
    kb_view_free(&view);
    double sum = 0;
    for (int i = 0; i < advice.count; i++)
        sum += advice.moves[i].win;
    return sum;
}

static void learning_the_next_choice_beats_the_policy(void **state) {
    (void)state;
    kb_record record = deal_record("doudizhu:bidding=off", 0);
    kb_bot *net = open_bot("net", &record);
    kb_bot *flat = open_bot("expert:iterations=400,goal=win,proposals=0,branch_from=1000", &record);
    kb_bot *tree = open_bot("expert:iterations=400,goal=win,proposals=0", &record);
    double gain = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        kb_record_free(&record);
        record = deal_record("doudizhu:bidding=off", seed);
        while (kb_record_turn(&record) != KB_NOBODY) {
            if (record.count > 20 && record.count % 5 == 0)
                gain += all_chances(tree, &record) - all_chances(flat, &record);
            assert_true(kb_record_play(&record, advise(net, &record, 0, true), &(kb_style){0},
                                       &(kb_error){0}));
        }
    }
    assert_true(gain > 0.5);
    kb_bot_close(net);
    kb_bot_close(flat);
    kb_bot_close(tree);
    kb_record_free(&record);
}

// Passing wins for sure. Taking the lead is a small risk, and the bomb then doubles the points.
static void lets_a_partner_go_out_unless_points_decide(void **state) {
    (void)state;
    const char *text = "game: doudizhu; landlord: 1; hand1: ?8; hand2: 5K2222; hand3: ?2; turn: 3;"
                       "moves: 4, pass";
    get_advice(text, "expert:iterations=200,goal=win", &(kb_ask){0}, &advice);
    assert_int_equal(advice.moves[0].move, move_in(text, "pass"));
    assert_true(advice.moves[0].win == 1 && advice.moves[0].error == 0);
    get_advice(text, "expert:iterations=2000", &(kb_ask){0}, &advice);
    assert_int_not_equal(advice.moves[0].move, move_in(text, "pass"));
    assert_plays("game: doudizhu; landlord: 1; hand1: ?8; hand2: 5KK; hand3: ?2; turn: 3;"
                 "moves: 4, pass",
                 "pass");
}

static void takes_what_the_solver_proves(void **state) {
    (void)state;
    assert_plays("game: durak; trump: H; hand1: 6S 7D 9S 10D; hand2: 7C 8C 8S 10S", "7D");
    assert_plays("game: doudizhu:players=2; hand1: 2AKT96554; hand2: BKJT8854", "5");
}

// Plays on from a sure win, by sure wins, against any play. The partner passes if he can.
static void assert_wins_on(const kb_game *game, kb_state state, int seat, kb_move move,
                           kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    bool for_partner = move == 0;
    for (int turn = game->rules->apply(&state, move); turn != KB_NOBODY;) {
        int count = game->rules->moves(&state, moves);
        if (!(kb_side(game->rules, &state, seat) >> turn & 1)) {
            move = moves[kb_rng_below(rng, kb_max(count - 1, 1))]; // beats it if he can
        } else if (turn == seat || for_partner) {
            count = game->heuristics->sure_wins(&state, moves);
            assert_true(count > 0);
            move = moves[kb_rng_below(rng, count)];
        } else {
            move = moves[count - 1];
        }
        turn = game->rules->apply(&state, move);
    }
    kb_result result;
    game->rules->result(&state, &result);
    assert_true(result.score[seat] == 1);
}

static void sure_wins_are_sure_in_every_world(void **state) {
    (void)state;
    int long_runs = 0, passes = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        kb_record record =
            deal_record(seed % 4 ? "doudizhu:bidding=off" : "doudizhu:ban=trio-solo", seed);
        const kb_game *game = record.setup.game;
        kb_state now = record.state;
        kb_rng rng = kb_rng_from(seed);
        for (int turn = 0; turn != KB_NOBODY; turn = game->heuristics->playout(&now, &rng, 1)) {
            kb_move sure[KB_MAX_MOVES], again[KB_MAX_MOVES];
            int count = game->heuristics->sure_wins(&now, sure);
            kb_state world = now;
            for (int i = 0; i < 3; i++) {
                game->hidden->redeal(&world, turn, &rng);
                assert_int_equal(game->heuristics->sure_wins(&world, again), count);
                if (count > 0)
                    assert_wins_on(game, world, turn, sure[kb_rng_below(&rng, count)], &rng);
            }
            passes += count > 0 && sure[0] == 0;
            long_runs += count > 0 && game->rules->apply(&world, sure[0]) != KB_NOBODY;
        }
        kb_record_free(&record);
    }
    assert_true(long_runs > 200 && passes > 20);
}

static void plausible_moves_are_few_legal_and_blind(void **state) {
    (void)state;
    int all = 0, kept = 0;
    for (uint64_t seed = 0; seed < 50; seed++) {
        kb_record record = deal_record(seed % 2 ? "doudizhu" : "doudizhu:kickers=any", seed);
        const kb_game *game = record.setup.game;
        kb_state now = record.state, other;
        kb_rng rng = kb_rng_from(seed);
        for (int turn = 0; turn != KB_NOBODY; turn = game->heuristics->playout(&now, &rng, 1)) {
            kb_move legal[KB_MAX_MOVES], first[KB_MAX_MOVES], second[KB_MAX_MOVES];
            int count = game->rules->moves(&now, legal);
            other = now;
            game->hidden->redeal(&other, turn, &rng);
            int left = game->heuristics->plausible(&now, memcpy(first, legal, sizeof legal), count);
            assert_in_range(left, 1, count);
            assert_int_equal(
                game->heuristics->plausible(&other, memcpy(second, legal, sizeof legal), count),
                left);
            for (int i = 0; i < left; i++)
                assert_true(first[i] == second[i] && kb_find_move(legal, count, first[i]) >= 0);
            all += count;
            kept += left;
        }
        kb_record_free(&record);
    }
    assert_true(kept < all * 2 / 3);
}

static void keeps_every_won_endgame(void **state) {
    (void)state;
    int won = 0;
    kb_record record = deal_record("durak", 0);
    kb_bot *bot = open_bot("expert:iterations=20000", &record);
    kb_solver *solver = kb_solver_open(&record.setup, 1 << 22, &(kb_error){0});
    for (uint64_t seed = 0; seed < 25; seed++) {
        kb_rng rng = kb_rng_from(seed);
        kb_record_free(&record);
        record = deal_record("durak:cards=24", seed);
        for (int turn; (turn = kb_record_turn(&record)) != KB_NOBODY;) {
            kb_view view = view_of(&record, turn);
            kb_solver_begin(solver, &(kb_limits){.iterations = 3000});
            if (kb_view_is_exact(&view) && kb_solve(solver, &record.state, turn) == KB_WIN) {
                kb_state after = record.state;
                record.setup.game->rules->apply(&after, advise(bot, &record, seed, true));
                kb_solver_begin(solver, &(kb_limits){0});
                assert_int_equal(kb_solve(solver, &after, turn), KB_WIN);
                won++;
            }
            kb_view_free(&view);
            kb_move move = record.setup.game->heuristics->policies->choose(&record.state, &rng);
            assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
        }
    }
    assert_true(won > 40);
    kb_record_free(&record);
    kb_solver_close(solver);
    kb_bot_close(bot);
}

// Whether the mover knows all the cards, and is lost, but not against `rules`.
static bool has_a_trap(const kb_record *record, kb_solver *solver) {
    const kb_game *game = record->setup.game;
    int turn = kb_record_turn(record);
    kb_view view = view_of(record, turn);
    bool exact = kb_view_is_exact(&view);
    kb_view_free(&view);
    kb_solver_begin(solver, &(kb_limits){.iterations = 3000});
    return exact && kb_solve(solver, &record->state, turn) == KB_LOSS &&
           kb_best_response(game, &record->state, turn, game->heuristics->policies, 1000) == KB_WIN;
}

static void sets_traps_in_lost_endgames(void **state) {
    (void)state;
    int traps = 0, won = 0;
    kb_record record = deal_record("durak", 0);
    kb_bot *bot = open_bot("expert:iterations=50", &record);
    kb_solver *solver = kb_solver_open(&record.setup, 1 << 22, &(kb_error){0});
    for (uint64_t seed = 0; traps < REPEATS(100); seed++) {
        kb_rng rng = kb_rng_from(seed);
        kb_record_free(&record);
        record = deal_record("durak", seed);
        int own = KB_NOBODY;
        for (int turn; (turn = kb_record_turn(&record)) != KB_NOBODY;) {
            own = own == KB_NOBODY && has_a_trap(&record, solver) ? turn : own;
            kb_move move =
                turn == own ? advise(bot, &record, seed, true)
                            : record.setup.game->heuristics->policies->choose(&record.state, &rng);
            assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
        }
        traps += own != KB_NOBODY;
        won += own != KB_NOBODY && kb_solve(solver, &record.state, own) == KB_WIN;
    }
    assert_in_range(won, traps * 3 / 4, traps);
    kb_record_free(&record);
    kb_solver_close(solver);
    kb_bot_close(bot);
}

static void knows_public_cards_and_reads_the_play(void **state) {
    (void)state;
    // Seat 2 took a lone 6S, which any spade would have covered.
    kb_record record = read_record("game: durak; hand1: 6S 7D 8D 9D 10C JC; hand2: ?6;"
                                   "deck: QD ?22 6H; turn: 1; moves: 6S, take, done");
    kb_bot *bot = open_bot("expert:iterations=3000", &record);
    advise(bot, &record, 1, false);
    const float *held = advice.cards.of[1];
    enum { SIX = 4 * 4, SEVEN = 4 * 5, SPADES = 0, HEARTS, DIAMONDS, CLUBS };
    float total = 0, low_spades = 0, low_clubs = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        total += held[face];
    for (int rank = SEVEN; rank < SEVEN + 16; rank += 4) {
        low_spades += held[rank + SPADES];
        low_clubs += held[rank + CLUBS];
    }
    assert_true(advice.has_cards);
    assert_float_equal(total, 7, 1e-3);
    assert_true(held[SIX + SPADES] == 1 && held[SIX + HEARTS] == 0 && held[SEVEN + DIAMONDS] == 0);
    assert_true(low_spades < 0.85F * low_clubs);
    kb_bot_close(bot);
    kb_record_free(&record);
}

static void gives_every_move_a_win_chance(void **state) {
    (void)state;
    static const char *const specs[] = {"doudizhu", "doudizhu:open=on",
                                        "durak:players=5,transfer=on"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        kb_record record = deal_record(specs[i], 3);
        kb_bot *bot = open_bot("expert:iterations=8,branch_from=0", &record);
        kb_rng rng = kb_rng_from(1);
        for (; kb_record_turn(&record) != KB_NOBODY && record.count < 40;
             play_randomly(&record, &rng, 1)) {
            kb_move moves[KB_MAX_MOVES];
            int count = record.setup.game->rules->moves(&record.state, moves);
            advise(bot, &record, 1, false);
            assert_int_equal(advice.count, count);
            for (int m = 0; m < count; m++) {
                assert_true(advice.moves[m].win >= 0 && advice.moves[m].win <= 1);
                int index = kb_find_move(moves, count, advice.moves[m].move);
                assert_true(index >= 0);
                moves[index] = KB_UNSEEN_MOVE;
            }
        }
        kb_bot_close(bot);
        kb_record_free(&record);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_out_an_unbeatable_run),
        cmocka_unit_test(keeps_a_bomb_whole_if_the_win_stays_sure),
        cmocka_unit_test(a_move_that_ends_the_game_has_its_true_points),
        cmocka_unit_test(a_tuning_option_changes_the_search),
        cmocka_unit_test(learning_the_next_choice_beats_the_policy),
        cmocka_unit_test(lets_a_partner_go_out_unless_points_decide),
        cmocka_unit_test(takes_what_the_solver_proves),
        cmocka_unit_test(sure_wins_are_sure_in_every_world),
        cmocka_unit_test(plausible_moves_are_few_legal_and_blind),
        cmocka_unit_test(keeps_every_won_endgame),
        cmocka_unit_test(sets_traps_in_lost_endgames),
        cmocka_unit_test(knows_public_cards_and_reads_the_play),
        cmocka_unit_test(gives_every_move_a_win_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
