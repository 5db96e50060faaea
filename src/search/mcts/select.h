// Selection and expansion, in three kinds of tree: UCT in one world (mcts_uct.c), UCT in many, and
// PUCT in either (mcts_select.c). For the search's own files.
#pragma once

#include "search/mcts/walk.h"

// A rank is a score in fixed point with a tag, up to KB_MAX_MOVES, in the bits below it, so that
// one maximum, with no branch, finds the best score and whose it is.
#define KB_RANK_ONE (KB_MEAN_ONE * (1 << KB_COUNT_BITS))

#define KB_FLOAT_ONE_BITS 0x3f800000
#define KB_STEP_BITS ((1 << 23) / KB_WEIGHT_STEPS) // a float has 23 bits below its exponent

KB_INLINE uint64_t kb_rank_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

KB_INLINE uint32_t kb_rank_tag(uint64_t rank) {
    return rank & ((1 << KB_COUNT_BITS) - 1);
}

// c * sqrt(ln chances), where `chances` is how often a move could have been chosen. It is looked
// up by that number's exponent and leading bits.
KB_INLINE uint64_t kb_uct_weight(const kb_walker *walker, uint32_t chances) {
    float number = (float)chances;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return walker->weights[(bits - KB_FLOAT_ONE_BITS) / KB_STEP_BITS];
}

// The mean plus c * sqrt(ln chances / visits).
KB_INLINE uint64_t kb_uct_rank(const kb_node *node, uint64_t weight, uint64_t tag) {
    return (node->packed & KB_MEAN_BITS) + weight * node->pull + tag;
}

// Whether the solver has shown that `seat` loses by making this move.
KB_INLINE bool kb_walk_refuted(const kb_walker *walker, const kb_node *node, int seat) {
    return kb_walk_settled(walker, node) && kb_walk_proven_score(walker, node->proof, seat) == 0;
}

// The moves from the node that the iteration has reached.
KB_INLINE int kb_walk_moves(const kb_walker *walker, kb_move *moves) {
    if (walker->length)
        return walker->game->rules->moves(&walker->state, moves);
    memcpy(moves, walker->question->moves, (size_t)walker->question->count * sizeof *moves);
    return walker->question->count;
}

// Whether the iteration may go on below the node that it has reached.
KB_INLINE bool kb_walk_goes_on(const kb_walker *walker, const kb_node *node) {
    return walker->turn != KB_NOBODY && !kb_walk_settled(walker, node) &&
           walker->length < KB_MAX_LEVELS;
}

// Fills in the walker's `weights`.
void kb_uct_weigh(kb_walker *walker);

// The ways down from the root.
void kb_uct_descend(kb_walker *walker);
void kb_ismcts_descend(kb_walker *walker);
void kb_puct_descend(kb_walker *walker);

// Counts a visit to each node below the root, on a path that kb_uct_descend took.
void kb_uct_back_up(kb_walker *walker);
