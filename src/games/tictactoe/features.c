// Tic-tac-toe for nets: the board that a move leaves, turned to a standard one of its eight images.
// Nothing is hidden, so the critic reads what the policy does.
#include "interface/features.h"
#include "games/tictactoe/state.h"
#include "interface/board.h"
#include "interface/training.h"

// Two sets of cells as one number, so that both are moved at once.
#define BOTH(mine, theirs) ((mine) << TTT_CELLS | (theirs))

// Swaps each of `cells` with the cell that is `shift` further on, in both sets.
static uint32_t swap_cells(uint32_t both, uint32_t cells, int shift) {
    uint32_t differ = (both ^ both >> shift) & BOTH(cells, cells);
    return both ^ differ ^ differ << shift;
}

// Mirroring by turns in the diagonal and in the middle row goes through all eight images.
static uint32_t lowest_image(uint32_t both) {
    uint32_t lowest = both;
    for (int i = 0; i < 7; i++) {
        both = i % 2 ? swap_cells(both, 0007, 6) : swap_cells(swap_cells(both, 0042, 2), 0004, 4);
        lowest = both < lowest ? both : lowest;
    }
    return lowest;
}

static void pack_side(kb_packer *packer, uint32_t cells, uint32_t others) {
    static const uint32_t lines[] = TTT_LINES;
    kb_pack_bits(packer, cells, TTT_CELLS);
    for (int i = 0; i < KB_COUNT(lines); i++)
        kb_pack_level(packer, others & lines[i] ? 0 : kb_popcount(cells & lines[i]), 2);
    kb_pack_level(packer, kb_popcount(ttt_winning_cells(cells, TTT_BOARD ^ cells ^ others)), 2);
}

// Whether the opponent has a cell that forks, and whether the mover's threat drives him into one.
static void pack_forks(kb_packer *packer, uint32_t mine, uint32_t theirs) {
    ttt_state after = {.mine = theirs, .theirs = (uint16_t)mine};
    uint32_t threats = ttt_winning_cells(mine, ttt_free(&after));
    uint32_t forks = ttt_forking_cells(&after);
    kb_pack_flag(packer, forks && !threats);
    kb_pack_flag(packer, forks & threats);
}

static void describe(const kb_position *position, const kb_move *moves, int count,
                     kb_input *inputs) {
    const ttt_state *before = ttt_of(&position->state);
    for (int i = 0; i < count; i++) {
        uint32_t both = lowest_image(BOTH(before->mine | 1U << moves[i], before->theirs));
        uint32_t mine = both >> TTT_CELLS, theirs = both & TTT_BOARD;
        kb_packer packer = {0};
        pack_side(&packer, mine, theirs);
        pack_side(&packer, theirs, mine);
        pack_forks(&packer, mine, theirs);
        kb_pack_flag(&packer, ttt_has_line(mine));
        inputs[i].words[0] = packer.word;
        inputs[i].stack = 0;
    }
}

static kb_marks marks(const kb_state *state) {
    return (kb_marks){ttt_of(state)->mine, ttt_of(state)->theirs};
}

static bool forks(const kb_state *state, kb_move move) {
    return ttt_forks(ttt_of(state), 1U << move);
}

static const kb_board board = {
    .cells = TTT_CELLS, .moves = TTT_CELLS, .marks = marks, .forks = forks};

static const kb_training training = {
    .widths = {128, 32, 32},
    .explore = 0.5F, // an opponent may play anything, so the net must have met everything
    .minutes = 1.0 / 3,
};

const kb_features kb_tictactoe_features = {
    .version = 1,
    .stacks = 1,
    .words = &(const kb_input_words){.policy = 1, .critic = 1},
    .policy = describe,
    .critic = describe,
    .training = &training,
    .board = &board,
};
