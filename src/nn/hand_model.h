// The hand model: a net that tells from the play so far how the unseen cards lie. A hand is as
// likely as under a blind guess, times the odds of each of its faces.
#pragma once

#include "nn/evaluator.h"

// What holding a number of cards of a face adds to the log odds of a hand.
typedef struct {
    float of[KB_MAX_FACES][KB_MAX_COPIES + 1];
} kb_hand_odds;

// From the mover's view, and against the training opponent if evaluator->sparring. False if the
// model has no guess for this hand. Leaves the run in evaluator->hand_model_input and
// evaluator->pass.
bool kb_guess_hand(kb_evaluator *evaluator, const kb_position *position, int seat,
                   kb_hand_odds *odds);

// For training: the derivative, by each output, of minus the logarithm of the true hand's chance.
void kb_hand_slopes(const kb_hand_features *hands, const kb_state *state, int seat,
                    const kb_hand_odds *odds, float *slopes);
