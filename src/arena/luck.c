#include "arena/luck.h"

#include "bots/bot.h"
#include "bots/netfile.h"
#include "interface/heuristics.h"
#include "nn/evaluator.h"
#include "search/solver/proof.h"
#include <stdlib.h>

#define RESHUFFLES 12 // at each draw
#define SOLVER_NODES 2000
#define SOLVER_BYTES (1 << 20)

struct kb_luck {
    kb_model model;
    kb_evaluator *evaluator;
    kb_solver *solver;
};

static bool check_game(const kb_setup *setup, kb_error *error) {
    kb_record record;
    if (!kb_record_deal(&record, setup, 0, error))
        return false;
    bool deck = kb_deal_slots(&record.setup.deal, KB_IN_DECK) && !setup->options.open;
    kb_record_free(&record);
    return (deck && setup->options.seats == 2) ||
           kb_refuse(error, "luck is measured only where two players draw from a hidden deck");
}

kb_luck *kb_luck_open(const kb_setup *setup, const kb_host *host, kb_error *error) {
    kb_bot *bot = check_game(setup, error) ? kb_bot_open("net", setup, host, error) : NULL;
    if (!bot)
        return NULL;
    kb_luck *luck = calloc(1, sizeof *luck);
    bool ok = luck ? kb_bot_read_model(bot, host, &luck->model, error) : kb_no_memory(error);
    kb_bot_close(bot);
    if (ok) {
        luck->evaluator = kb_evaluator_new(&luck->model);
        luck->solver = kb_solver_open(setup, SOLVER_BYTES, error);
        ok = (luck->evaluator && luck->solver) || kb_no_memory(error);
    }
    if (!ok)
        kb_luck_close(luck);
    return ok ? luck : NULL;
}

void kb_luck_close(kb_luck *luck) {
    if (!luck)
        return;
    kb_solver_close(luck->solver);
    free(luck->evaluator);
    kb_model_free(&luck->model);
    free(luck);
}

// The solver's value if that is quick to find, and else the critic's for the policy's move. It
// depends on the position alone.
static double value_of(kb_luck *luck, const kb_position *position, int seat) {
    const kb_game *game = luck->model.game;
    const kb_state *state = &position->state;
    int turn = game->rules->turn(state);
    if (turn == KB_NOBODY)
        return kb_final_utility(game, state, seat).of[KB_GOAL_WIN];
    if (game->heuristics->is_endgame && game->heuristics->is_endgame(state)) {
        kb_solver_begin(luck->solver, &(kb_limits){.iterations = SOLVER_NODES});
        kb_value solved = kb_solve(luck->solver, state, seat);
        if (solved != KB_UNKNOWN)
            return kb_value_score(solved);
    }
    kb_move moves[KB_MAX_MOVES];
    kb_policy_score scores[KB_MAX_MOVES];
    kb_utility utility;
    int count = game->rules->moves(state, moves);
    int best = kb_evaluate_policy(luck->evaluator, position, moves, count, scores);
    kb_evaluate_critic(luck->evaluator, position, &moves[best], 1, &utility);
    return kb_utility_to(game, state, utility, turn, seat).of[KB_GOAL_WIN];
}

// Where the first `plies` moves lead if the cards in `slots` lie in another order.
static void reshuffle(const kb_record *game, uint64_t slots, int plies, kb_rng *rng,
                      kb_state *state) {
    kb_setup start = game->setup;
    for (; slots; slots &= slots - 1) {
        int a = kb_lowest(slots), b = kb_nth(slots, kb_rng_below(rng, kb_popcount(slots)));
        uint8_t face = start.deal.face[a];
        start.deal.face[a] = start.deal.face[b];
        start.deal.face[b] = face;
    }
    start.game->rules->begin(&start, state);
    for (int ply = 0; ply < plies; ply++)
        start.game->rules->apply(state, game->moves[ply]);
}

double kb_luck_of(kb_luck *luck, const kb_record *game, int seat, kb_rng *rng) {
    const kb_deal *deal = &game->setup.deal;
    uint64_t hidden = kb_deal_slots(deal, KB_IN_DECK) & ~deal->shown;
    kb_position position = {0};
    double sum = 0;
    game->setup.game->rules->begin(&game->setup, &position.state);
    for (int plies = 1; plies <= game->count && kb_popcount(hidden) > 1; plies++) {
        kb_position_apply(game->setup.game, &position, game->moves[plies - 1]);
        uint64_t drawn = kb_trace_held(&game->trace, deal, 0, plies) |
                         kb_trace_held(&game->trace, deal, 1, plies);
        if (!(hidden & drawn))
            continue;
        sum += value_of(luck, &position, seat);
        kb_position other = position;
        for (int i = 0; i < RESHUFFLES; i++) {
            reshuffle(game, hidden, plies, rng, &other.state);
            sum -= value_of(luck, &other, seat) / RESHUFFLES;
        }
        hidden &= ~drawn;
    }
    return sum;
}
