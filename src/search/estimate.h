// Alpha-beta that stops short of the end of the game, and there asks the game's heuristics.
#pragma once

#include "search/solve.h"

typedef struct {
    int64_t effort;   // the nodes to aim at; the first round may take more
    bool best_only;   // only the first of the highest scores need be more than an upper bound
    kb_rng *playouts; // if not NULL, a cut-off position is played out rather than evaluated
} kb_estimate;

// Gives each move the mover's expected score, looking one choice further in each round until the
// effort or the solver's limits are spent, or nothing is left to guess. `scores` are those of the
// last whole round; false if there was none. Not for the bidding.
bool kb_estimate_moves(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                       const kb_estimate *how, float *scores);
