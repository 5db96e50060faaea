// What the coach can prove of a seat's moves within a budget of nodes, and the line that shows it.
#pragma once

#include "search/solver/proof.h"

typedef struct {
    kb_move moves[KB_MAX_MOVES]; // the legal moves
    kb_value values[KB_MAX_MOVES];
    int count;
    kb_value best;             // KB_UNKNOWN if a move that is unknown might be the best
    kb_move choice;            // a move worth `best`, if that is known
    bool solvable;             // the solver's values are those of the game itself
    kb_move line[KB_MAX_LINE]; // best play from here, if it was asked for and `best` is solved
    int length;
} kb_move_proof;

// The view's seat is to move, and `move` is legal. The work goes first to finding a win, then to
// `move`, then to the other moves. The limits' `iterations` are nodes, and must be given.
bool kb_prove_moves(const kb_view *view, kb_move move, const kb_limits *limits, bool with_line,
                    kb_move_proof *proof, kb_error *error);

// Makes the line, if there is one, start with `move`. One that is not worth `best` has no line.
bool kb_move_proof_choose(kb_move_proof *proof, const kb_view *view, kb_move move,
                          const kb_limits *limits, kb_error *error);

static inline kb_value kb_move_proof_value(const kb_move_proof *proof, kb_move move) {
    return proof->values[kb_find_move(proof->moves, proof->count, move)];
}
