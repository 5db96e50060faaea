// The rollout search. The policy's best moves are each played out in the same deals, drawn from
// the belief. Every seat chooses in its style from its own view, and the critic scores the end.
#pragma once

#include "search/expert/few_deals.h"

typedef struct {
    kb_evaluator *const *evaluators; // one for each of the question's threads
    const kb_belief *belief;
    const kb_policy_score *scores; // the policy's, of the moves that are to be ranked
    bool in_sight;                 // those are wins in sight, so only the points are open
    const kb_few_deals *solved;    // values that stand in for rollouts; may be NULL
} kb_rollout_task;

// Ranks the moves of `advice`, which may be fewer than the question's and come in the policy's
// order. An iteration is one rollout.
bool kb_rollout_search(const kb_rollout_task *task, const kb_question *question, kb_advice *advice,
                       kb_error *error);
