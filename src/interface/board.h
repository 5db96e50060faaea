// The part of a two-player game whose position is marks on a grid and whose moves are small
// numbers. It is all that the two classic learners know of a game.
#pragma once

#include "interface/game.h"

#define KB_MAX_CELLS 64
#define KB_MAX_BOARD_MOVES 16

// The cells that each side has marked, as bits. Cells count row by row from the top left.
typedef struct {
    uint64_t mine, theirs; // the mover's and the other seat's
} kb_marks;

typedef struct kb_board {
    int cells;
    int moves;      // moves are numbered from 0 to this, less one
    int first_move; // the number that people type for move 0
    // For a game that is not over.
    kb_marks (*marks)(const kb_state *state);
    // Whether the move leaves the game going on, and the mover two moves that would each win it.
    bool (*forks)(const kb_state *state, kb_move move);
} kb_board;
