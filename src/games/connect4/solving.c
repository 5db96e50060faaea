#include "interface/solving.h"

#include "games/connect4/state.h"

#define EVEN_ROWS (C4_BOTTOM * 0x15) // rows 0, 2 and 4

// The playable cells that do not let the other seat win at once.
KB_INLINE uint64_t safe_cells(const c4_state *board) {
    uint64_t threats = c4_threats(board->theirs, c4_filled(board));
    uint64_t playable = c4_playable(board);
    uint64_t forced = playable & threats;
    if (forced & (forced - 1))
        return 0;
    return (forced ? forced : playable) & ~(threats >> 1);
}

KB_INLINE uint64_t winning_cells(const c4_state *board) {
    return c4_threats(board->mine, c4_filled(board)) & c4_playable(board);
}

static bool key_of(const kb_state *state, kb_key *key) {
    *key = (kb_key){{c4_of(state)->mine, c4_of(state)->theirs}};
    return true;
}

static kb_bounds bounds_of(const kb_state *state) {
    const c4_state *board = c4_of(state);
    if (winning_cells(board))
        return KB_EXACTLY(KB_WIN);
    if (!safe_cells(board))
        return KB_EXACTLY(KB_LOSS);
    uint64_t empty = C4_BOARD ^ c4_filled(board);
    // If every column has an even number of empty cells, the other seat can always answer on top,
    // and so leave the mover only the even rows.
    if (!(c4_playable(board) & ~EVEN_ROWS) && !c4_has_four(board->mine | (empty & EVEN_ROWS))) {
        bool beaten = c4_has_four(board->theirs | (empty & ~EVEN_ROWS));
        return (kb_bounds){.low = KB_LOSS, .high = beaten ? KB_LOSS : KB_DRAW};
    }
    return (kb_bounds){.low = c4_has_four(board->theirs | empty) ? KB_LOSS : KB_DRAW,
                       .high = c4_has_four(board->mine | empty) ? KB_WIN : KB_DRAW};
}

// A win at once, else the safe moves: those that make most threats first, then the most central.
static int list_moves(const kb_state *state, bool value_only, kb_move *moves) {
    (void)value_only;
    static const int columns[C4_COLUMNS] = {3, 2, 4, 1, 5, 0, 6};
    const c4_state *board = c4_of(state);
    uint64_t wins = winning_cells(board);
    uint64_t cells = wins ? wins : safe_cells(board);
    if (wins || !(cells & (cells - 1))) {
        moves[0] = (kb_move)kb_lowest(cells ? cells : c4_playable(board)) / C4_STRIDE;
        return 1;
    }
    int costs[C4_COLUMNS];
    int count = 0;
    for (int i = 0; i < C4_COLUMNS; i++) {
        uint64_t cell = cells & c4_column(columns[i]);
        if (cell) {
            costs[count] = -kb_popcount(c4_threats(board->mine | cell, c4_filled(board) | cell));
            moves[count++] = (kb_move)columns[i];
        }
    }
    kb_order_moves(moves, costs, count);
    return count;
}

const kb_solving kb_connect4_solving = {.key = key_of, .bounds = bounds_of, .moves = list_moves};
