// Under wilds and a handicap, what is called sure from one seat's view holds for the solver.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/state.h"
#include "search/solver/solve.h"
#include "support/records.h"

#define NODES 3000
#define MOVES_TRIED 12

typedef struct {
    kb_solver *solver;
    int wins, losses;
} tally;

// Returns whether the solver finished.
static bool expect(tally *t, kb_state state, kb_move move, kb_value expected) {
    int seat = ddz_of(&state)->turn;
    kb_doudizhu_rules.apply(&state, move);
    kb_value value = kb_solve_within(t->solver, &state, seat, NODES);
    assert_true(value == expected || value == KB_UNKNOWN);
    return value == expected;
}

static void check_claims(tally *t, const kb_state *state, kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    kb_state world = *state;
    kb_doudizhu_hidden.redeal(&world, ddz_of(state)->turn, rng);
    int count = kb_doudizhu_heuristics.sure_wins(state, moves);
    assert_int_equal(kb_doudizhu_heuristics.sure_wins(&world, moves), count);
    for (int i = 0; i < kb_min(count, MOVES_TRIED); i++)
        t->wins += expect(t, i % 2 ? *state : world, moves[kb_rng_below(rng, count)], KB_WIN);
    count = kb_doudizhu_rules.moves(state, moves);
    for (int i = 0; i < kb_min(count, MOVES_TRIED); i++)
        if (kb_doudizhu_heuristics.sure_loss(state, moves[i]))
            t->losses += expect(t, world, moves[i], KB_LOSS);
}

static void check_games(const char *spec) {
    tally t = {0};
    for (uint64_t seed = 0; seed < REPEATS(150); seed++) {
        kb_record record = deal_record(spec, seed);
        kb_rng rng = kb_rng_from(seed);
        kb_state *now = &record.state;
        t.solver = kb_solver_open(&record.setup, 1 << 20, &(kb_error){0});
        kb_solver_begin(t.solver, &(kb_limits){0});
        while (ddz_of(now)->turn != KB_NOBODY) {
            if (!ddz_before_play(ddz_of(now)))
                check_claims(&t, now, &rng);
            bool careless = kb_rng_below(&rng, 4) == 0;
            (careless ? kb_doudizhu_rules.playout : kb_doudizhu_heuristics.playout)(now, &rng, 1);
        }
        kb_solver_close(t.solver);
        kb_record_free(&record);
    }
    assert_true(t.wins > REPEATS(150) && t.losses > 0);
}

static void sure_results_are_true(void **unused) {
    (void)unused;
    check_games("doudizhu:wild=on,show=on");
    check_games("doudizhu:duel=on,show=on");
    check_games("doudizhu:duel=on,wild=on,shuffle=clumped,kickers=any");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sure_results_are_true)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
