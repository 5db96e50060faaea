// The running score of a model under training: a short duplicate match against `rules`.
#pragma once

#include "arena/stats.h"
#include "nn/model.h"

// The policy's score over the same `deals` each time; 0.5 is as good as the other seats.
bool kb_probe(const kb_model *model, const kb_setup *setup, int deals, kb_mean *score,
              kb_error *error);
