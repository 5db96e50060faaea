// Connect Four for nets: the discs and the threats that a move leaves. Nothing is hidden, so the
// critic reads what the policy does.
#include "interface/features.h"
#include "games/connect4/state.h"
#include "interface/board.h"
#include "interface/training.h"

#define SIDE_WORDS 3

// The lines of one direction that hold two discs or more, and none of `others`.
static int open_pairs(uint64_t discs, uint64_t others, int step) {
    uint64_t a = discs, b = discs >> step, c = discs >> 2 * step, d = discs >> 3 * step;
    return kb_popcount(c4_fours(C4_BOARD ^ others, step) &
                       ((a & b) | (c & d) | ((a | b) & (c | d))));
}

static void describe_side(uint64_t discs, uint64_t others, uint64_t playable, uint64_t *words) {
    static const int steps[] = {1, C4_STRIDE - 1, C4_STRIDE, C4_STRIDE + 1};
    uint64_t threats = c4_threats(discs, discs | others);
    kb_packer facts = {0};
    kb_pack_flag(&facts, c4_has_four(discs));
    kb_pack_flag(&facts, kb_popcount(discs) > kb_popcount(others));
    kb_pack_level(&facts, kb_popcount(threats & playable), 2);
    kb_pack_flag(&facts, threats & threats >> 1);
    kb_pack_flag(&facts, threats & threats >> 1 & playable);
    kb_pack_level(&facts, kb_popcount(threats & playable << 1), 2);
    kb_pack_level(&facts, kb_popcount(threats & ~playable & C4_ODD_ROWS), 3);
    kb_pack_level(&facts, kb_popcount(threats & ~playable & ~C4_ODD_ROWS), 3);
    for (int i = 0; i < KB_COUNT(steps); i++)
        kb_pack_level(&facts, open_pairs(discs, others, steps[i]), 6);
    words[0] = discs;
    words[1] = threats;
    words[2] = facts.word;
}

static void describe(const kb_position *position, const kb_move *moves, int count,
                     kb_input *inputs) {
    for (int i = 0; i < count; i++) {
        c4_state after = *c4_of(&position->state);
        c4_apply((kb_state *)&after, moves[i]);
        describe_side(after.theirs, after.mine, c4_playable(&after), inputs[i].words);
        describe_side(after.mine, after.theirs, c4_playable(&after), inputs[i].words + SIDE_WORDS);
        inputs[i].stack = 0;
    }
}

static uint64_t by_rows(uint64_t discs) {
    uint64_t cells = 0;
    while (discs) {
        int bit = kb_pop_lowest(&discs);
        cells |= kb_bit((C4_ROWS - 1 - bit % C4_STRIDE) * C4_COLUMNS + bit / C4_STRIDE);
    }
    return cells;
}

static kb_marks marks(const kb_state *state) {
    return (kb_marks){by_rows(c4_of(state)->mine), by_rows(c4_of(state)->theirs)};
}

static bool forks(const kb_state *state, kb_move move) {
    c4_state after = *c4_of(state);
    return c4_apply((kb_state *)&after, move) != KB_NOBODY &&
           kb_popcount(c4_threats(after.theirs, c4_filled(&after)) & c4_playable(&after)) > 1;
}

static const kb_board board = {.cells = C4_COLUMNS * C4_ROWS,
                               .moves = C4_COLUMNS,
                               .first_move = 1,
                               .marks = marks,
                               .forks = forks};

static const kb_training training = {
    .widths = {256, 32, 32},
    .explore = 0.15F,
    .minutes = 2,
};

const kb_features kb_connect4_features = {
    .version = 1,
    .stacks = 1,
    .words = &(const kb_input_words){.policy = 2 * SIDE_WORDS, .critic = 2 * SIDE_WORDS},
    .policy = describe,
    .critic = describe,
    .training = &training,
    .board = &board,
};
