// Alpha-beta that stops short of the end of the game, and there asks the game's evaluation.
#pragma once

#include "search/solver/solve.h"

// Gives each move the mover's expected score, looking one choice further in each round until about
// `effort` nodes or the solver's limits are spent, or nothing is left to guess. `scores` are those
// of the last whole round; false if there was none. With `best_only`, all but the first of the
// highest are only upper bounds. Not for the bidding.
bool kb_estimate_moves(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                       int64_t effort, bool best_only, float *scores);
