// What a search by rollouts can afford. A larger budget tries more moves, draws truer deals, looks
// further ahead and solves larger endgames.
#pragma once

#include "search/expert/few_deals.h"
#include "search/expert/rollout.h"
#include "search/expert/setup.h"

typedef struct {
    const kb_expert *expert;
    const kb_belief *belief;
    const kb_policy_score *scores; // the policy's, of the moves that are to be ranked
    int count;                     // of those moves
    bool in_sight;                 // there is a win in sight among them
    int risks;                     // so many at their head are no sure wins, though the others are
    const kb_few_deals *solved;    // values that stand in for rollouts; may be NULL
} kb_rollout_task;

typedef struct {
    int candidates;     // the first so many moves are tried
    int proposals;      // for each deal; see kb_belief_deal
    bool branches;      // rollouts learn the viewer's next choice
    kb_rollout rollout; // with no belief or solver yet
} kb_rollout_plan;

// For what is left of the question's limits.
kb_rollout_plan kb_plan_rollouts(const kb_rollout_task *task, const kb_question *question);
