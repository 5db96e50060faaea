// Connect Four on bitboards. A move is a column from 0. A column is seven bits, bottom first; the
// seventh is always empty, so that no line runs over into the next column.
#pragma once

#include "interface/game.h"

#define C4_COLUMNS 7
#define C4_ROWS 6
#define C4_STRIDE (C4_ROWS + 1)
#define C4_BOTTOM UINT64_C(0x40810204081) // the lowest cell of each column
#define C4_BOARD (C4_BOTTOM * 0x3f)
// Rows 1, 3 and 5 fall to the first seat if each answers the other in the same column to the end.
#define C4_ODD_ROWS (C4_BOTTOM * 0x15)

typedef struct {
    uint64_t mine, theirs; // the discs of the seat that is next in order, and of the other
    int32_t turn;          // KB_NOBODY once the game is over
    int32_t winner;        // KB_NOBODY until there is one
} c4_state;

extern const struct kb_notation kb_connect4_notation;
extern const struct kb_display kb_connect4_display;
extern const struct kb_heuristics kb_connect4_heuristics;

KB_INLINE const c4_state *c4_of(const kb_state *state) {
    return (const c4_state *)state;
}

KB_INLINE uint64_t c4_column(int column) {
    return UINT64_C(0x3f) << column * C4_STRIDE;
}

KB_INLINE uint64_t c4_filled(const c4_state *board) {
    return board->mine | board->theirs;
}

// The lowest empty cell of each column that has one: the carry runs up the column's discs.
KB_INLINE uint64_t c4_playable(const c4_state *board) {
    return (c4_filled(board) + C4_BOTTOM) & C4_BOARD;
}

KB_INLINE uint64_t c4_discs(const c4_state *board, int seat) {
    return kb_popcount(c4_filled(board)) % 2 == seat ? board->mine : board->theirs;
}

// The seat whose disc is there, or KB_NOBODY. Row 0 is the bottom.
KB_INLINE int c4_owner(const c4_state *board, int column, int row) {
    uint64_t cell = kb_bit(column * C4_STRIDE + row);
    return c4_filled(board) & cell ? (c4_discs(board, 1) & cell) != 0 : KB_NOBODY;
}

// The first discs of fours whose cells lie `step` bits apart.
KB_INLINE uint64_t c4_fours(uint64_t discs, int step) {
    uint64_t pairs = discs & discs >> step;
    return pairs & pairs >> 2 * step;
}

KB_INLINE bool c4_has_four(uint64_t discs) {
    return c4_fours(discs, 1) | c4_fours(discs, C4_STRIDE - 1) | c4_fours(discs, C4_STRIDE) |
           c4_fours(discs, C4_STRIDE + 1);
}

// The cells with two discs in line on one side, and a third beyond them or on the other side.
KB_INLINE uint64_t c4_gaps(uint64_t discs, int step) {
    uint64_t two_before = discs << step & discs << 2 * step;
    uint64_t two_after = discs >> step & discs >> 2 * step;
    return (two_before & (discs << 3 * step | discs >> step)) |
           (two_after & (discs >> 3 * step | discs << step));
}

// The empty cells, playable now or not, that would give `discs` four in a row.
KB_INLINE uint64_t c4_threats(uint64_t discs, uint64_t filled) {
    uint64_t on_top = discs << 1 & discs << 2 & discs << 3;
    return (on_top | c4_gaps(discs, C4_STRIDE - 1) | c4_gaps(discs, C4_STRIDE) |
            c4_gaps(discs, C4_STRIDE + 1)) &
           (C4_BOARD ^ filled);
}

KB_INLINE int c4_apply(kb_state *state, kb_move move) {
    c4_state *board = (c4_state *)state;
    uint64_t discs = board->mine | (c4_playable(board) & c4_column((int)move));
    board->mine = board->theirs;
    board->theirs = discs;
    if (c4_has_four(discs)) {
        board->winner = board->turn;
        return board->turn = KB_NOBODY;
    }
    return board->turn = c4_filled(board) == C4_BOARD ? KB_NOBODY : 1 - board->turn;
}
