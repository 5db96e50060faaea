// Exact values of positions with all cards open. A value is never wrong: when a limit ends the
// search first, it is KB_UNKNOWN.
//
//     kb_solver *solver = kb_solver_open(setup, memory, error);  // once
//     kb_solver_begin(solver, &limits);                          // for each question
//     kb_value value = kb_solve(solver, &state, seat);           // as often as the limits allow
//
// A value is what a seat's side can force against all the other seats together, counting scores
// and not points. With two sides left that is the value of the game. With more, a win is still
// sure but a loss is not. During bidding nothing is solved. The solver sees the whole state, so
// rock-paper-scissors is a game in which the second player answers the first.
#pragma once

#include "search/solver/solver.h"

#define KB_MAX_LINE 512

// Refuses, saying why, unless the solver's values are those of the game itself: it is not over,
// the bidding is, a wild rank is known, and two sides are left in it.
bool kb_solvable(const kb_setup *setup, const kb_state *state, kb_error *error);

// The value for the side of `seat`, who need not be the mover. The game may be over.
kb_value kb_solve(kb_solver *solver, const kb_state *state, int seat);

// The same in at most `nodes` more, whatever limit of nodes was set before. It keeps the table.
kb_value kb_solve_within(kb_solver *solver, const kb_state *state, int seat, int64_t nodes);

// The value of each of the legal `moves` for the mover's side; returns the best of them, or
// KB_UNKNOWN if a move that is unknown could be better. The effort is spread, so one hard move
// does not hide the easy ones. With `first_win` it stops at a win and leaves the rest unknown.
kb_value kb_solve_moves(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                        bool first_win, kb_value *values);

// Given the `values` from kb_solve_moves, the index of the move that wins soonest, else draws, else
// loses latest; the first of equals. It needs a win among the values, or none unknown. If the
// limits run out, the move still has the best value.
int kb_solve_best(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                  const kb_value *values);

// Best play by both sides, in up to KB_MAX_LINE moves; returns how many. Every move keeps the
// value. The line runs to the end of the game unless the limits cut it short, so call it after
// the values are known. Wins are as quick and losses as slow as a modest search can make them.
int kb_solve_line(kb_solver *solver, const kb_state *state, kb_move *line);

// "loss", "draw", "win" or "unknown".
const char *kb_value_name(kb_value value);
