// The part of a game that holds its hand-written policies and evaluation.
#pragma once

#include "interface/game.h"

// Chooses a legal move from what the mover can see of `state`, and from nothing else.
typedef struct {
    const char *name;
    kb_move (*choose)(const kb_state *state, kb_rng *rng);
} kb_policy;

// How a move is valued in one deal of a search: by the mean of the critic's values at several
// plies of a rollout. Early samples have less noise and late ones less bias.
typedef struct {
    int first, step, critic_samples; // the move itself is ply 0
} kb_horizon;

#define KB_FAR_HORIZON ((kb_horizon){60, 1, 1})

typedef struct kb_heuristics {
    // Each is a bot of that name. The first is `rules`; the list ends with a NULL name.
    const kb_policy *policies;
    // As kb_rules.playout, but with quick, sensible moves: `playout=rules`.
    int (*playout)(kb_state *state, kb_rng *rng, int plies);
    // A guess at each seat's score in an unfinished game, strictly between 0 and 1, with all
    // cards open.
    void (*evaluate)(const kb_state *state, float *scores);
    // Lists moves that win whatever the cards are that the mover cannot see, and returns how many.
    // It need not find them all, but after one that it lists it finds the next. May be NULL.
    int (*sure_wins)(const kb_state *state, kb_move *moves);
    // Whether a move loses against best play whatever those cards are. It may miss some such moves.
    // May be NULL.
    bool (*sure_loss)(const kb_state *state, kb_move move);
    // Keeps those of the legal moves that are worth a net's time in a rollout, judged from what the
    // mover sees, and returns how many: at least one. May be NULL.
    int (*plausible)(const kb_state *state, kb_move *moves, int count);
    // Whether two players are left, each knows all the cards, and the end is near. May be NULL.
    bool (*is_endgame)(const kb_state *state);
    // For `expert`, from what is public. NULL: always KB_FAR_HORIZON.
    kb_horizon (*horizon)(const kb_state *state);
} kb_heuristics;
