// The tree of a Monte Carlo search: nodes in one arena, known by their indices. The children of a
// node lie side by side. Adding nodes may move the arena, so pointers to nodes do not last.
#pragma once

#include "game/game.h"

#define KB_ROOT 0
#define KB_PRIOR_BITS 14
#define KB_BLOCK_SIZES 16 // 1, 2, 4 ... 32768 children

// What a node is sure to be worth to the searching seat, lowest first.
typedef enum { KB_UNPROVEN, KB_PROVEN_LOSS, KB_PROVEN_DRAW, KB_PROVEN_WIN } kb_proof;

typedef struct {
    double total; // of the scores of the seat that made `move`; a float would stall at 2^24
    uint32_t visits;
    kb_move move;
    uint32_t children; // the index of the first
    unsigned count : 16;
    unsigned proof : 2;
    unsigned prior : KB_PRIOR_BITS; // see kb_node_prior
} kb_node;

_Static_assert(sizeof(kb_node) == 24, "small nodes keep more of the tree in the cache");

typedef struct {
    kb_node *nodes;
    // For each node, how often its move could have been chosen. NULL in a tree of one world.
    uint32_t *available;
    uint32_t used, capacity, limit; // in nodes
    uint32_t spare[KB_BLOCK_SIZES]; // outgrown blocks, linked by `children`; 0 ends a list
} kb_tree;

// The bytes that each node takes.
static inline size_t kb_node_bytes(bool many_worlds) {
    return sizeof(kb_node) + (many_worlds ? sizeof(uint32_t) : 0);
}

// A tree of one node that will never take more than `memory` bytes. Free it even if this fails.
bool kb_tree_begin(kb_tree *tree, size_t memory, bool many_worlds);
void kb_tree_free(kb_tree *tree);

// In a tree of one world: gives a leaf a child for each move. False if the arena is full.
bool kb_tree_expand(kb_tree *tree, uint32_t leaf, const kb_move *moves, int count);

// In a tree of many worlds: adds one child, keeping the children in the order of their moves, so
// their indices change. Returns the new one's, or 0 if the arena is full.
uint32_t kb_tree_insert(kb_tree *tree, uint32_t parent, kb_move move);

// In a tree of many worlds: the child with that move, or 0.
KB_INLINE uint32_t kb_tree_find(const kb_tree *tree, const kb_node *parent, kb_move move) {
    uint32_t at = parent->children;
    for (uint32_t span = parent->count; span > 1; span -= span / 2)
        at += tree->nodes[at + span / 2].move <= move ? span / 2 : 0;
    return tree->nodes[at].move == move ? at : 0;
}

// A node keeps the square root of its prior, which leaves more steps for the small ones.
static inline float kb_node_prior(const kb_node *node) {
    float root = (float)(node->prior + 1) / (1 << KB_PRIOR_BITS);
    return root * root;
}

void kb_node_set_prior(kb_node *node, float prior);
