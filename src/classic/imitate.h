// Learning by imitation: a net plays itself, and copies whichever side won.
#pragma once

#include "classic/classic_learner.h"

// Plays one game and learns from it. `progress` runs from 0 to 1 over the whole training.
void kb_imitate(kb_classic_learner *learner, const kb_setup *setup, double progress);
