// One deal played to its end by sound players, each from his own view. Unlike a search's rollout it
// keeps its moves, so that they can be described and shown.
#pragma once

#include "nn/evaluator.h"
#include "search/solver/solve.h"

#define KB_MAX_TRIAL (KB_MAX_LINE + 1)

typedef struct {
    const kb_setup *setup;
    kb_evaluator *evaluator; // NULL: the players are `rules`
    kb_solver *solver;       // mends their moves once both sides know the cards; may be NULL
    kb_limits limits;        // its `iterations` are the solver's nodes for one trial
    bool exact;              // the cards are known from the start
    uint64_t salt;           // see kb_style_choose
} kb_trial_players;

typedef struct {
    kb_move moves[KB_MAX_TRIAL]; // a longer game is played on, but its moves are not kept
    int length;
    kb_state end;
    bool solved; // every move after the first keeps the value of the game
} kb_trial;

// The game is not over. `first` is the first move, or KB_UNSEEN_MOVE to leave it to the players.
void kb_play_trial(const kb_trial_players *players, const kb_position *start, kb_move first,
                   kb_trial *trial);
