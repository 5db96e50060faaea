#include "search/mcts/tree.h"
#include <stdlib.h>

#define FIRST_CAPACITY 4096

static bool resize(uint32_t **numbers, uint32_t capacity) {
    uint32_t *resized = realloc(*numbers, capacity * sizeof *resized);
    *numbers = resized ? resized : *numbers;
    return resized != NULL;
}

// When the system has no more to give, the tree is as full as if it had reached its limit.
static bool grow(kb_tree *tree, bool many_worlds, bool long_moves) {
    uint64_t wanted = tree->capacity ? (uint64_t)tree->capacity * 2 : FIRST_CAPACITY;
    uint32_t capacity = wanted < tree->limit ? (uint32_t)wanted : tree->limit;
    kb_node *nodes = realloc(tree->nodes, capacity * sizeof *nodes);
    tree->nodes = nodes ? nodes : tree->nodes;
    if (!nodes || (many_worlds && !resize(&tree->available, capacity)) ||
        (long_moves && !resize(&tree->move_high, capacity))) {
        tree->limit = tree->capacity;
        return false;
    }
    tree->capacity = capacity;
    return true;
}

// The first of `count` fresh nodes, or 0.
static uint32_t take(kb_tree *tree, uint32_t count) {
    while (tree->capacity - tree->used < count)
        if (tree->capacity == tree->limit || !grow(tree, tree->available, tree->move_high))
            return 0;
    tree->used += count;
    return tree->used - count;
}

static void start_node(kb_tree *tree, uint32_t at, kb_move move) {
    tree->nodes[at] = (kb_node){0};
    kb_tree_set_move(tree, &tree->nodes[at], move);
}

bool kb_tree_begin(kb_tree *tree, size_t memory, bool many_worlds, bool long_moves) {
    size_t limit = memory / (kb_node_bytes(many_worlds) + long_moves * sizeof *tree->move_high);
    *tree = (kb_tree){.limit = limit < UINT32_MAX ? (uint32_t)limit : UINT32_MAX};
    if (limit == 0 || !grow(tree, many_worlds, long_moves))
        return false;
    start_node(tree, tree->used++, 0);
    if (many_worlds)
        tree->available[KB_ROOT] = 0;
    return true;
}

void kb_tree_free(kb_tree *tree) {
    free(tree->nodes);
    free(tree->available);
    free(tree->move_high);
    *tree = (kb_tree){0};
}

bool kb_tree_expand(kb_tree *tree, uint32_t leaf, const kb_move *moves, int count) {
    uint32_t first = take(tree, (uint32_t)count);
    if (!first)
        return false;
    for (int i = 0; i < count; i++)
        start_node(tree, first + (uint32_t)i, moves[i]);
    tree->nodes[leaf].children = first;
    tree->nodes[leaf].count = (unsigned)count;
    return true;
}

// A block of 2^size nodes, or 0.
static uint32_t take_block(kb_tree *tree, int size) {
    uint32_t block = tree->spare[size];
    if (!block)
        return take(tree, 1U << size);
    tree->spare[size] = tree->nodes[block].children;
    return block;
}

static void copy_node(kb_tree *tree, uint32_t to, uint32_t from) {
    tree->nodes[to] = tree->nodes[from];
    tree->available[to] = tree->available[from];
    if (tree->move_high)
        tree->move_high[to] = tree->move_high[from];
}

// Children that fill their block move to one of twice the size.
static bool make_room(kb_tree *tree, uint32_t parent) {
    uint32_t count = tree->nodes[parent].count, old = tree->nodes[parent].children;
    if (count & (count - 1)) // not 0 or a power of two
        return true;
    int size = count ? kb_lowest(count) + 1 : 0;
    uint32_t block = size < KB_BLOCK_SIZES ? take_block(tree, size) : 0;
    if (!block)
        return false;
    for (uint32_t i = 0; i < count; i++)
        copy_node(tree, block + i, old + i);
    if (count) {
        tree->nodes[old].children = tree->spare[size - 1];
        tree->spare[size - 1] = old;
    }
    tree->nodes[parent].children = block;
    return true;
}

uint32_t kb_tree_insert(kb_tree *tree, uint32_t parent, kb_move move) {
    if (!make_room(tree, parent))
        return 0;
    uint32_t first = tree->nodes[parent].children, at = first + tree->nodes[parent].count++;
    for (; at > first && tree->nodes[at - 1].move_low > (uint32_t)move; at--)
        copy_node(tree, at, at - 1);
    start_node(tree, at, move);
    tree->available[at] = 0;
    return at;
}
