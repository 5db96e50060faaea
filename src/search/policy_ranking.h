// What a net makes of a view, before any search.
#pragma once

#include "nn/evaluator.h"
#include "search/search.h"

// The view's present, in a world that fits it.
kb_position kb_position_of(const kb_view *view, kb_goal goal);

// Ranks the moves of `advice` by the policy and gives each its win chance. `scores` gets the
// policy's, in the new order.
void kb_advice_by_policy(kb_evaluator *evaluator, const kb_position *position, kb_advice *advice,
                         kb_policy_score *scores);
