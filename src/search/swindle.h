// Where the solver finds no win, the moves of equal value differ in how easily a fallible
// opponent goes wrong after them.
#pragma once

#include "search/solve.h"

// The index of the best try among `moves`, which all have `value`; the first of equals. It goes
// on with the solver's table and limits.
int kb_best_swindle(kb_solver *solver, const kb_game *game, const kb_state *state,
                    const kb_move *moves, int count, kb_value value, kb_rng *rng);
