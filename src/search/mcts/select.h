// Selection and expansion: the UCB formula, and the descents of information-set MCTS and PUCT.
// Plain UCT has a faster descent of its own, in uct.c.
#pragma once

#include "search/mcts/worker.h"

// A rank is a UCB score in fixed point with a child's index (its tag) in the bits below it, so that
// one maximum, with no branch, finds both the best score and its child.
#define KB_RANK_ONE (KB_MEAN_ONE * (1 << KB_COUNT_BITS))

KB_INLINE uint64_t kb_rank_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

KB_INLINE uint32_t kb_rank_tag(uint64_t rank) {
    return rank & ((1 << KB_COUNT_BITS) - 1);
}

// The mean plus c * sqrt(ln availability / visits).
KB_INLINE uint64_t kb_uct_rank(const kb_node *node, uint64_t weight, uint64_t tag) {
    return (node->packed & KB_MEAN_BITS) + weight * node->explore + tag;
}

// What selection adds to the mean of a child that has been visited.
float kb_mcts_exploration(const kb_mcts_worker *worker, uint32_t parent, uint32_t child);

// The descent from the root to a leaf: by UCT over information sets, and by PUCT.
void kb_ismcts_descend(kb_mcts_worker *worker);
void kb_puct_descend(kb_mcts_worker *worker);
