// Where the solver finds no win, the moves of equal value differ in how easily a fallible
// opponent goes wrong after them.
#pragma once

#include "search/solver/solve.h"

// The index of the best try among the question's moves, which all have `value`; the first of
// equals. The view fits one deal. It goes on with the solver's table and limits.
int kb_best_trap(kb_solver *solver, const kb_question *question, kb_value value);
