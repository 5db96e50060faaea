// The running score of a model under training: a short duplicate match against its opponent.
#pragma once

#include "arena/stats.h"
#include "train/trainer.h"

// The policy's score over the same deals each time; 0.5 is as good as the other seats. A slow
// opponent plays fewer of them, and after the stop flag there may be none. Every rank plays
// a share, and gets the score.
bool kb_running_score(const kb_trainer *trainer, kb_mean *score, kb_error *error);
