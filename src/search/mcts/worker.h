// One thread's share of a search: its tree, and the iteration that it is running.
#pragma once

#include "search/mcts/settings.h"
#include "search/mcts/tree.h"
#include <string.h>

#define KB_MAX_LEVELS 256  // the tree grows no deeper
#define KB_WEIGHT_STEPS 16 // entries of `weights` for each doubling of the visits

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
} kb_mcts_worker;

// Free the worker's tree even if this fails.
bool kb_mcts_begin(kb_mcts_worker *worker, const kb_mcts_settings *settings,
                   const kb_question *question, size_t memory, uint64_t seed);

// A proof as the score of `seat`.
static inline float kb_mcts_proven_score(const kb_mcts_worker *worker, kb_proof proof, int seat) {
    float score = (float)(proof - KB_PROVEN_LOSS) / 2;
    return worker->side >> seat & 1 ? score : 1 - score;
}

// Whether the search stops at a node, as its score is known.
static inline bool kb_mcts_is_solved(const kb_mcts_worker *worker, const kb_node *node) {
    return worker->two_sides && node->proof;
}

// The position that the iteration has reached in the tree. `line` has room for KB_MAX_LEVELS + 1.
kb_guide_query kb_mcts_guide_query(const kb_mcts_worker *worker, const kb_state *state,
                                   kb_move *line);

// c * sqrt(ln availability), where `availability` is how often a move could have been chosen. It is
// looked up by that number's exponent and leading bits.
KB_INLINE uint64_t kb_uct_weight(const kb_mcts_worker *worker, uint32_t availability) {
    float number = (float)availability;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return worker->weights[(bits - KB_FLOAT_ONE_BITS) / KB_STEP_BITS];
}

// Whether the solver has shown that `seat` loses by making this move.
KB_INLINE bool kb_mcts_is_refuted(const kb_mcts_worker *worker, const kb_node *node, int seat) {
    return kb_mcts_is_solved(worker, node) && kb_mcts_proven_score(worker, node->proof, seat) == 0;
}

// The moves from the node that the iteration has reached.
KB_INLINE int kb_mcts_moves(const kb_mcts_worker *worker, kb_move *moves) {
    if (worker->length)
        return worker->game->rules->moves(&worker->state, moves);
    memcpy(moves, worker->question->moves, (size_t)worker->question->count * sizeof *moves);
    return worker->question->count;
}

// Whether the iteration may go on below the node that it has reached.
KB_INLINE bool kb_mcts_can_descend(const kb_mcts_worker *worker, const kb_node *node) {
    return worker->turn != KB_NOBODY && !kb_mcts_is_solved(worker, node) &&
           worker->length < KB_MAX_LEVELS;
}
