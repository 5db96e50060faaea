// What `expert` keeps from one search to the next.
#pragma once

#include "base/threads.h"
#include "nn/evaluator.h"
#include "search/expert/tuning.h"
#include "search/solver/solver.h"

// There is an evaluator and a solver for each of a question's threads.
typedef struct {
    kb_evaluator *evaluators[KB_MAX_THREADS];
    kb_solver *solvers[KB_MAX_THREADS]; // the first has most of the memory
    kb_goal goal;
    kb_tuning tuning;
} kb_expert;
