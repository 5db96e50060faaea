// The one alpha-beta behind exact values (solve.h) and estimates (estimate.h). It plays one side
// against all the other seats; the window says what is asked of it.
#pragma once

#include "search/solver/solver.h"
#include "search/solver/transposition.h"

// Scores, for the mover's side. A draw is 0, and estimates lie strictly within KB_SURE.
enum {
    KB_SURE = 10000, // a win, however long it takes
    KB_MATE = 30000, // less the moves that a win takes
};

enum {
    KB_ENDLESS = 255,  // as a depth: to the end of the game
    KB_MAX_PLY = 1024, // a longer line is guessed at, so it proves nothing
    KB_MOVE_STACK = 64 * KB_MAX_MOVES + 4 * KB_MAX_LEGAL_MOVES,
};

struct kb_solver {
    const kb_game *game;
    const kb_rules *rules;
    kb_solving solving;
    int seats;
    kb_transpositions table;
    unsigned side; // the seats that the table's scores pit against the rest

    kb_limits limits;
    int64_t nodes;
    int64_t allowed;    // the node count at which the present search gives up
    int64_t next_check; // and that at which it next looks at the limits
    bool spent;         // the limits have run out
    bool stopped;       // the last search gave up, and its score means nothing
    bool guessed;       // its score rests on an estimate
    int margin;         // the least kb_solving.patience on the lines that it rests on

    kb_state states[KB_MAX_PLY + 1];
    kb_move moves[KB_MOVE_STACK];
};

// The index of the move to try in turn `i`, if the one at `first` goes before the rest.
static inline int kb_hinted_index(int i, int first) {
    return i == 0 ? first : i - (i <= first);
}

// Takes the side of `seat`. The table is cleared if it was filled for another.
void kb_alphabeta_side(kb_solver *solver, const kb_state *state, int seat);

// Lets the searches from now on take `nodes` more in all, within the limits.
void kb_alphabeta_allow(kb_solver *solver, int64_t nodes);

// The score for `seat`, which is exact if it lies strictly between alpha and beta, and otherwise a
// bound. A window within KB_SURE does not tell quick wins from slow ones, and is far cheaper.
int kb_alphabeta(kb_solver *solver, const kb_state *state, int seat, int alpha, int beta,
                 int depth);

// The same for the mover, after `move`. Depth and distance count from the position after it.
int kb_alphabeta_move(kb_solver *solver, const kb_state *state, kb_move move, int alpha, int beta,
                      int depth);
