// One thread's share of a search: its tree, and the iteration that it is running.
#pragma once

#include "search/mcts/settings.h"
#include "search/mcts/tree.h"
#include <string.h>

#define KB_MAX_LEVELS 256  // the tree grows no deeper
#define KB_WEIGHT_STEPS 16 // to each doubling of the visits

#define KB_FLOAT_ONE_BITS 0x3f800000
#define KB_STEP_BITS ((1 << 23) / KB_WEIGHT_STEPS) // a float has 23 bits below its exponent

typedef struct {
    uint32_t node;
    int seat; // who made its move
} kb_step;

typedef struct {
    kb_mcts_settings settings;
    const kb_question *question;
    const kb_game *game;
    int thread;
    bool many_worlds;
    bool two_sides; // so that one side's proven score gives the other's
    unsigned side;  // the searching seat and its partners
    kb_rng rng;
    kb_tree tree;
    kb_state world; // the root's
    int64_t iterations;
    uint64_t weights[32 * KB_WEIGHT_STEPS + 1]; // see kb_uct_weight

    // The iteration under way.
    kb_state state;
    int turn;
    kb_step path[KB_MAX_LEVELS + 1]; // below the root; a secret move takes two steps
    int length;
    kb_result result;

    // For each child of the root that has had two visits, the sum of its scores' squares.
    double squares[KB_MAX_MOVES];
} kb_walker;

// Free the walker's tree even if this fails.
bool kb_walk_begin(kb_walker *walker, const kb_mcts_settings *settings, const kb_question *question,
                   size_t memory, uint64_t seed);

// A proof as the score of `seat`.
static inline float kb_walk_proven_score(const kb_walker *walker, kb_proof proof, int seat) {
    float score = (float)(proof - KB_PROVEN_LOSS) / 2;
    return walker->side >> seat & 1 ? score : 1 - score;
}

// Whether the search stops at a node, as its score is known.
static inline bool kb_walk_settled(const kb_walker *walker, const kb_node *node) {
    return walker->two_sides && node->proof;
}

// The position that the iteration has reached in the tree. `line` has room for KB_MAX_LEVELS + 1.
kb_guided kb_walk_position(const kb_walker *walker, const kb_state *state, kb_move *line);

// c * sqrt(ln chances), where `chances` is how often a move could have been chosen. It is looked
// up by that number's exponent and leading bits.
KB_INLINE uint64_t kb_uct_weight(const kb_walker *walker, uint32_t chances) {
    float number = (float)chances;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return walker->weights[(bits - KB_FLOAT_ONE_BITS) / KB_STEP_BITS];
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
