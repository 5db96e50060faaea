// The strongest search: first what can be proved, then rollouts among the moves that are left.
#pragma once

#include "search/policy_ranking.h"
#include "search/solver/solve.h"

typedef struct {
    kb_evaluator *const *evaluators; // one for each of the question's threads
    kb_solver *solver;
    kb_goal goal;
} kb_expert;

bool kb_expert_search(const kb_expert *expert, const kb_question *question, kb_advice *advice,
                      kb_error *error);
