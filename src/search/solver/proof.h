// What can be proved of the mover's moves from his view alone: by what the game can tell
// with no guess, and by the solver where the view fits one deal. Each function adds to
// `values`, which has one for each of the moves.
#pragma once

#include "search/solver/solve.h"

// Sets every value, most of them to KB_UNKNOWN.
void kb_prove_by_sight(const kb_view *view, const kb_move *moves, int count, kb_value *values);

// Whether the solver may be asked about a world of this view.
bool kb_solver_applies(const kb_view *view);

// The view fits one deal. With `first_win` it stops at a win.
void kb_prove_by_solver(kb_solver *solver, const kb_view *view, const kb_move *moves, int count,
                        bool first_win, kb_value *values);

// With more than two sides the others need not join forces, so only the solver's wins are sure.
static inline kb_value kb_sure_value(kb_value solved, bool two_sides) {
    return solved == KB_WIN || two_sides ? solved : KB_UNKNOWN;
}

static inline kb_value kb_ranked_value(const kb_ranked *ranked) {
    return ranked->proved ? (kb_value)((int)(2 * ranked->win) - 1) : KB_UNKNOWN;
}

// The score of a value, or NAN.
static inline float kb_value_score(kb_value value) {
    return value == KB_UNKNOWN ? NAN : (float)(value + 1) / 2;
}
