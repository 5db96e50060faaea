// A sigmoid net under training, for the two classic learners.
#pragma once

#include "classic/sigmoid_net.h"

typedef struct {
    kb_sigmoid_net net;
    kb_parameters parameters;
    float *gradient;
    int64_t steps;
    kb_rng rng; // also used by the training method
} kb_classic_learner;

// With random weights. Free it whether or not this succeeds.
bool kb_classic_learner_open(kb_classic_learner *learner, const kb_game *game, int hidden,
                             uint64_t seed, kb_error *error);
void kb_classic_learner_free(kb_classic_learner *learner);

// Adds one board's gradient to the batch. Both arrays are by move, and a move whose loss weight is
// 0 adds nothing.
void kb_classic_learner_add_gradient(kb_classic_learner *learner, kb_marks marks,
                                     const float *targets, const float *loss_weights);

// Takes one step of Adam with the gradient added since the last step.
void kb_classic_learner_step(kb_classic_learner *learner, float rate);
