// One thread's tree, and the phases of an iteration on it. For the search's own files.
#pragma once

#include "search/mcts/mcts.h"
#include "search/mcts/tree.h"

#define KB_MAX_LEVELS 256  // the tree grows no deeper
#define KB_WEIGHT_STEPS 16 // to each doubling of the visits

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

// Runs `count` iterations, or fewer if the root is proven.
void kb_walk_run(kb_walker *walker, int count);

// An iteration is these four in turn. The first selects and expands, and leaves `path`, `state`
// and `turn` at the leaf. The second plays on. The third sets `result`; it needs the leaf's state
// only with the solver or a guide, and otherwise takes NULL.
void kb_walk_descend(kb_walker *walker);
void kb_walk_play_out(kb_walker *walker, int plies);
void kb_walk_score(kb_walker *walker, const kb_state *leaf);
void kb_walk_back_up(kb_walker *walker);

// The most plies that the playout from this iteration's leaf may take.
int kb_walk_plies(const kb_walker *walker);

// What selection adds to the mean of a child that has been visited.
float kb_walk_exploration(const kb_walker *walker, uint32_t parent, uint32_t child);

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
