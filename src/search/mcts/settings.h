// The settings of a tree search, and the interface of the policy and value functions that may guide
// it.
#pragma once

#include "interface/playout.h"
#include "search/search.h"

#define KB_MAX_C 1000

// A position that a guide is asked about. The game is not over.
typedef struct {
    const kb_view *view;
    const kb_state *root; // the world that this iteration started in
    const kb_move *line;  // the moves made from there
    int length;
    const kb_state *state; // where they lead
    int thread;            // the index of the calling thread
} kb_guide_query;

// A policy and a value function, as in AlphaZero. Several threads may call them at once.
typedef struct {
    const void *context;
    // The chance that the mover makes each of `moves`. They sum to 1.
    void (*priors)(const void *context, const kb_guide_query *at, const kb_move *moves, int count,
                   float *priors);
    // Each seat's expected score. Never asked of the root.
    void (*value)(const void *context, const kb_guide_query *at, float *scores);
} kb_guide;

// A guide's value is used alone with KB_PLAYOUT_NONE, and otherwise averaged with the playout's.
typedef enum { KB_PLAYOUT_NONE = -1, KB_PLAYOUT_RANDOM, KB_PLAYOUT_RULES } kb_playout_kind;

typedef struct {
    float c; // the weight of exploration, for scores from 0 to 1; at most KB_MAX_C
    kb_playout_kind playout;
    int depth;             // plies after which a playout is evaluated, or KB_TO_THE_END
    bool solver;           // prove wins, draws and losses; only a tree of one world can
    const kb_guide *guide; // may be NULL
} kb_mcts_settings;
