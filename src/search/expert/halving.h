// Shares out rollouts by sequential halving. The policy's plausible moves are played in the same
// deals, drawn from the belief. The worse half is dropped after each part of the budget, and at any
// time a move that trails clearly. A larger budget tries more moves and solves larger endgames.
#pragma once

#include "search/expert/few_deals.h"
#include "search/expert/setup.h"

typedef struct {
    const kb_expert *expert;
    const kb_belief *belief;
    const kb_policy_score *scores; // the policy's, of the moves that are to be ranked
    bool in_sight;                 // there is a win in sight among them
    int risks;                     // so many at their head are no sure wins, though the others are
    const kb_few_deals *solved;    // values that stand in for rollouts; may be NULL
} kb_rollout_task;

// How many of the first `count` moves are worth rollouts.
int kb_halving_candidates(const kb_rollout_task *task, const kb_question *question, int count);

// Ranks the moves of `advice`, which may be fewer than the question's and come in the policy's
// order. An iteration is one rollout.
bool kb_halving_search(const kb_rollout_task *task, const kb_question *question, kb_advice *advice,
                       kb_error *error);
