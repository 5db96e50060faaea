// The tree of a Monte Carlo search: nodes in one arena, known by their indices. The children of a
// node lie side by side. Adding nodes may move the arena, so pointers to nodes do not last.
#pragma once

#include "interface/game.h"
#include <math.h>

#define KB_ROOT 0
#define KB_COUNT_BITS 11
#define KB_MEAN_BITS ((kb_bit(40) - 1) << KB_COUNT_BITS)
#define KB_MEAN_ONE 0x1p39F
#define KB_EXPLORE_ONE 0x1p26F
#define KB_BLOCK_SIZES 11 // 1, 2, 4 ... 1024 children, which is the most that a node has

// A node's proven value for the searching seat, lowest first.
typedef enum { KB_UNPROVEN, KB_PROVEN_LOSS, KB_PROVEN_DRAW, KB_PROVEN_WIN } kb_proof;

// Selection reads a child's statistics far more often than they change, so they are stored as it
// needs them, in fixed point. A float mean would stop changing before 2^24 visits.
typedef struct {
    union {
        struct {
            uint64_t count : KB_COUNT_BITS; // of children
            uint64_t mean : 40; // of the scores of the seat that made the move; 1 is KB_MEAN_ONE
            uint64_t proof : 2;
            uint64_t picked : KB_COUNT_BITS; // the child, from 1, that UCT takes next; or 0
        };
        uint64_t packed; // those four, lowest first, so that the mean is read with no shift
    };
    // This node's factor in the exploration term: 1 / sqrt(visits), or a guide's prior. 1 is
    // KB_EXPLORE_ONE.
    uint32_t explore;
    uint32_t visits;
    uint32_t move_low; // see kb_tree_move
    uint32_t children; // the index of the first
} kb_node;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bit-fields must start at bit 0");
_Static_assert(KB_MAX_MOVES < 1 << KB_COUNT_BITS, "a count must fit");
_Static_assert(sizeof(kb_node) == 24, "small nodes keep more of the tree in the cache");

typedef struct {
    kb_node *nodes;
    // For each node, how often its move could have been chosen. NULL in a tree of one world.
    uint32_t *available;
    uint32_t *move_high; // for each node, the upper half of its move; NULL unless moves are long
    uint32_t used, capacity, limit; // in nodes
    uint32_t spare[KB_BLOCK_SIZES]; // outgrown blocks, linked by `children`; 0 ends a list
} kb_tree;

// The bytes that each node takes; four more in a game with long moves.
static inline size_t kb_node_bytes(bool many_worlds) {
    return sizeof(kb_node) + (many_worlds ? sizeof(uint32_t) : 0);
}

// A tree of one node that will never take more than `memory` bytes. Free it even if this fails.
bool kb_tree_begin(kb_tree *tree, size_t memory, bool many_worlds, bool long_moves);
void kb_tree_free(kb_tree *tree);

KB_INLINE kb_move kb_tree_move(const kb_tree *tree, const kb_node *node) {
    if (!tree->move_high)
        return node->move_low == UINT32_MAX ? KB_UNSEEN_MOVE : node->move_low;
    return (kb_move)tree->move_high[node - tree->nodes] << 32 | node->move_low;
}

KB_INLINE void kb_tree_set_move(kb_tree *tree, kb_node *node, kb_move move) {
    node->move_low = (uint32_t)move;
    if (tree->move_high)
        tree->move_high[node - tree->nodes] = (uint32_t)(move >> 32);
}

// In a tree of one world: gives a leaf a child for each move. False if the arena is full.
bool kb_tree_expand(kb_tree *tree, uint32_t leaf, const kb_move *moves, int count);

// In a tree of many worlds: adds one child, keeping the children in the order of `move_low`, so
// their indices change. Returns the new one's, or 0 if the arena or the parent is full.
uint32_t kb_tree_insert(kb_tree *tree, uint32_t parent, kb_move move);

// kb_tree_find, for a loop that has tested `move_high` once and passes the answer as a constant.
KB_INLINE uint32_t kb_tree_find_as(const kb_tree *tree, const kb_node *parent, kb_move move,
                                   bool long_moves) {
    uint32_t at = parent->children, low = (uint32_t)move;
    for (uint32_t span = parent->count; span > 1; span -= span / 2)
        at += tree->nodes[at + span / 2].move_low <= low ? span / 2 : 0;
    if (!long_moves)
        return tree->nodes[at].move_low == low ? at : 0;
    for (; at && at >= parent->children && tree->nodes[at].move_low == low; at--)
        if (tree->move_high[at] == move >> 32)
            return at;
    return 0;
}

// In a tree of many worlds: the child with that move, or 0.
KB_INLINE uint32_t kb_tree_find(const kb_tree *tree, const kb_node *parent, kb_move move) {
    return kb_tree_find_as(tree, parent, move, tree->move_high);
}

KB_INLINE float kb_node_mean(const kb_node *node) {
    return (float)(int64_t)node->mean / KB_MEAN_ONE;
}

// Counts a visit that ended in `score`.
KB_INLINE void kb_node_visit(kb_node *node, float score, bool keep_prior) {
    float share = 1 / (float)++node->visits;
    float gap = score * KB_MEAN_ONE - (float)(int64_t)node->mean;
    node->packed += (uint64_t)(int64_t)(gap * share) << KB_COUNT_BITS;
    if (!keep_prior)
        node->explore = (uint32_t)(sqrtf(share) * KB_EXPLORE_ONE);
}
