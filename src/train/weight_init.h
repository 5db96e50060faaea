// Weights for the units of a net that have not learned anything.
#pragma once

#include "train/trainer.h"

// Gives every unit random weights.
void kb_weights_randomise(kb_trainer *trainer);

// Gives new weights to the first-layer units that are never on. Those get no gradient, yet cost as
// much as any other.
void kb_weights_revive(kb_trainer *trainer);

// Copies the units of a narrower model over random ones, so that this one plays as that did.
void kb_weights_inherit(kb_trainer *trainer, const kb_trainer *narrow);
