// Weights for the units of a net that have not learned anything.
#pragma once

#include "nn/model.h"

// In each of these, `all` has the parameters of each of the model's nets.

// Gives every unit random weights.
void kb_weights_randomise(const kb_model *model, const kb_parameters *all, uint64_t seed);

// Gives new weights to the hidden units that are never on, and so have stopped learning.
void kb_weights_revive(const kb_model *model, const kb_parameters *all, uint64_t seed);

// Copies the units of a narrower model over random ones, so that this one plays as that did.
void kb_weights_inherit(const kb_model *model, const kb_parameters *all, const kb_model *narrow);
