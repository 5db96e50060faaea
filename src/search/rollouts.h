// The rollout search. The policy's best moves are each played out in the same deals, drawn from
// the belief. Every seat chooses in its style from its own view, and the critic scores the end.
#pragma once

#include "search/opinion.h"

// Ranks the moves of `advice`, which may be fewer than the question's, and fills in `cards`.
// They come in the policy's order, with its `opinions`.
// `judges` has one for each of the question's threads. An iteration is one rollout.
bool kb_rollout_search(kb_judge *const *judges, const kb_position *present,
                       const kb_question *question, const kb_opinion *opinions, kb_advice *advice,
                       kb_error *error);
