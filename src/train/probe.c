#include "train/probe.h"

#include "arena/duplicate.h"
#include "game/heuristics.h"
#include "nn/judge.h"
#include <stdlib.h>

#define PROBE_SEED 1

// Half of the lead of the net's seats over the mean of the others, plus 0.5.
static double play(kb_judge *judge, const kb_record *dealt, unsigned net_seats, kb_rng *rng) {
    const kb_game *game = dealt->setup.game;
    kb_position position = {.state = dealt->state, .goal = KB_GOAL_WIN};
    for (int turn = kb_record_turn(dealt); turn != KB_NOBODY;) {
        kb_move moves[KB_MAX_MOVES];
        kb_opinion opinions[KB_MAX_MOVES];
        int count = game->rules->moves(&position.state, moves);
        kb_move move = moves[0];
        if (!(net_seats >> turn & 1))
            move = game->heuristics->policies->choose(&position.state, rng);
        else if (count > 1)
            move = moves[kb_judge_policy(judge, &position, moves, count, opinions)];
        turn = kb_position_apply(game, &position, move);
    }
    int seats = dealt->setup.options.seats;
    int ours = kb_popcount(net_seats);
    double lead = 0;
    for (int seat = 0; seat < seats; seat++) {
        double win = kb_final_worth(game, &position.state, seat).of[KB_GOAL_WIN];
        lead += win / (net_seats >> seat & 1 ? ours : ours - seats);
    }
    return 0.5 + lead / 2;
}

bool kb_probe(const kb_model *model, const kb_setup *setup, int deals, kb_mean *score,
              kb_error *error) {
    kb_seatings seatings;
    kb_rng rng = kb_rng_from(PROBE_SEED);
    kb_judge *judge = kb_judge_new(model);
    bool ok = judge ? kb_seatings_of(setup, &seatings, error) : kb_no_memory(error);
    *score = (kb_mean){0};
    for (int deal = 0; ok && deal < deals; deal++) {
        kb_record dealt;
        double sum = 0;
        ok = kb_record_deal(&dealt, setup, kb_seed_child(PROBE_SEED, (uint64_t)deal), error);
        for (int i = 0; ok && i < seatings.count; i++)
            sum += play(judge, &dealt, seatings.seats[i], &rng);
        kb_mean_add(score, sum / seatings.count);
        kb_record_free(&dealt);
    }
    free(judge);
    return ok;
}
