// A model as a search's guide: the policy gives the priors and the critic the values.
#pragma once

#include "base/threads.h"
#include "nn/evaluator.h"
#include "search/mcts/mcts.h"

typedef struct {
    kb_guide guide;
    kb_position root;
    kb_evaluator *evaluators[KB_MAX_THREADS];
    int threads;
} kb_net_guide;

// For searches on up to `threads` threads. `own` starts as zeros and must not move. Close it
// whether or not this succeeds.
bool kb_net_guide_open(kb_net_guide *own, const kb_model *model, int threads, kb_error *error);
void kb_net_guide_close(kb_net_guide *own);

// The guide for one search from this view.
const kb_guide *kb_net_guide_begin(kb_net_guide *own, const kb_view *view);
