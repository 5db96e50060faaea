// A sigmoid net under training, for the two classic learners.
#pragma once

#include "classic/sigmoid_net.h"

typedef struct {
    kb_sigmoid_net net;
    kb_parameters parameters;
    float *gradient;
    int64_t steps;
    kb_rng rng; // also for whoever teaches it
} kb_classic_learner;

// With random weights. Free it whether or not this succeeds.
bool kb_classic_learner_open(kb_classic_learner *learner, const kb_game *game, int hidden,
                             uint64_t seed, kb_error *error);
void kb_classic_learner_free(kb_classic_learner *learner);

// Shows it what its outputs on a board should be. Both arrays are by move, and a move whose
// strength is 0 is left alone.
void kb_classic_learner_show(kb_classic_learner *learner, kb_marks marks, const float *targets,
                             const float *strengths);

// Changes the weights, by one step of Adam, towards all that it was shown since the last step.
void kb_classic_learner_step(kb_classic_learner *learner, float rate);
