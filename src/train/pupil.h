// A sigmoid net under training, for the two classic learners.
#pragma once

#include "nn/sigmoid.h"

typedef struct {
    kb_sigmoid_net net;
    kb_parameters parameters;
    float *gradient;
    int64_t steps;
    kb_rng rng; // also for whoever teaches it
} kb_pupil;

// With random weights. Free it whether or not this succeeds.
bool kb_pupil_open(kb_pupil *pupil, const kb_game *game, int hidden, uint64_t seed,
                   kb_error *error);
void kb_pupil_free(kb_pupil *pupil);

// Shows it what its outputs on a board should be. Both arrays are by move, and a move whose
// strength is 0 is left alone.
void kb_pupil_show(kb_pupil *pupil, kb_marks marks, const float *targets, const float *strengths);

// Changes the weights, by one step of Adam, towards all that it was shown since the last step.
void kb_pupil_step(kb_pupil *pupil, float rate);
