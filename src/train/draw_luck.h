// The luck of the draw, as a control variate for the critic's targets. The critic does not see the
// deck's order, so draws are half of the noise that it learns through. Its last outputs learn what
// each trait of the next cards is worth. The traits' surprises average 0, so a target less their
// worth stays unbiased, however badly that is learned.
#pragma once

#include "interface/training.h"
#include "nn/model.h"

// Sets those of the draws between two moments, by the critic's outputs: first for the seats of
// `side`, and then for the rest. False if there were none.
bool kb_surprises_between(const kb_surprises *from, const kb_surprises *until, unsigned side,
                          float surprises[KB_OUTPUTS]);

// What they add to the win chance `win`, by the critic's `outputs`.
float kb_draw_luck(const float surprises[KB_OUTPUTS], const float *outputs, float win);
