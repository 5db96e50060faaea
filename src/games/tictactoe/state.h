// Tic-tac-toe. Cells count from 0, row by row; a move is a cell, and a set of cells is nine bits,
// so that each octal digit is a row.
#pragma once

#include "interface/game.h"

#define TTT_CELLS 9
#define TTT_BOARD 0777U
#define TTT_LINES                                                                                  \
    { 0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124 }

typedef struct {
    uint32_t mine;   // the cells of the seat that is next in order
    int8_t turn;     // KB_NOBODY once the game is over
    int8_t winner;   // KB_NOBODY until there is one
    uint16_t theirs; // the cells of the other seat
} ttt_state;

extern const struct kb_notation kb_tictactoe_notation;
extern const struct kb_display kb_tictactoe_display;

KB_INLINE const ttt_state *ttt_of(const kb_state *state) {
    return (const ttt_state *)state;
}

KB_INLINE uint32_t ttt_free(const ttt_state *board) {
    return TTT_BOARD ^ board->mine ^ board->theirs;
}

KB_INLINE uint32_t ttt_cells(const ttt_state *board, int seat) {
    return kb_popcount(board->mine | board->theirs) % 2 == seat ? board->mine : board->theirs;
}

// The seat whose mark is in the cell, or KB_NOBODY.
KB_INLINE int ttt_owner(const ttt_state *board, int cell) {
    return ttt_free(board) >> cell & 1 ? KB_NOBODY : (int)(ttt_cells(board, 1) >> cell & 1);
}

KB_INLINE bool ttt_has_line(uint32_t cells) {
    // A bit for each of the 512 sets of cells, set if it holds a line.
    static const uint64_t lines[] = {0xff80808080808080, 0xfff0aa80faf0aa80, 0xffcc8080cccc8080,
                                     0xfffcaa80fefcaa80, 0xfffaf0f0aaaa8080, 0xfffafaf0fafaaa80,
                                     0xfffef0f0eeee8080, 0xffffffffffffffff};
    return lines[cells / 64] >> cells % 64 & 1;
}

// Those of the `free` cells that would give `cells` a line.
static inline uint32_t ttt_winning_cells(uint32_t cells, uint32_t free) {
    uint32_t winning = 0;
    for (; free; free &= free - 1) {
        uint32_t cell = free & -free;
        winning |= ttt_has_line(cells | cell) ? cell : 0;
    }
    return winning;
}

// Whether a mark in the free `cell`, a bit, makes no line but leaves the mover two winning cells.
static inline bool ttt_forks(const ttt_state *board, uint32_t cell) {
    uint32_t marked = board->mine | cell;
    return !ttt_has_line(marked) &&
           kb_popcount(ttt_winning_cells(marked, ttt_free(board) ^ cell)) > 1;
}

static inline uint32_t ttt_forking_cells(const ttt_state *board) {
    uint32_t forks = 0;
    for (uint32_t free = ttt_free(board); free; free &= free - 1)
        forks |= ttt_forks(board, free & -free) ? free & -free : 0;
    return forks;
}

KB_INLINE int ttt_apply(kb_state *state, kb_move move) {
    ttt_state *board = (ttt_state *)state;
    uint32_t marked = board->mine | 1U << move;
    board->mine = board->theirs;
    board->theirs = marked;
    bool won = ttt_has_line(marked);
    board->winner = won ? board->turn : KB_NOBODY;
    board->turn = won || !ttt_free(board) ? KB_NOBODY : 1 - board->turn;
    return board->turn;
}
