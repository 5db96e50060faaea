// Shares out rollouts by sequential halving. The policy's plausible moves are played in the same
// deals, drawn from the belief. The worse half is dropped after each part of the budget, and at any
// time a move that trails clearly.
#pragma once

#include "search/expert/plan.h"

// Ranks the moves of `advice`, which may be fewer than the question's and come in the policy's
// order. An iteration is one rollout.
bool kb_halving_search(const kb_rollout_task *task, const kb_question *question, kb_advice *advice,
                       kb_error *error);
