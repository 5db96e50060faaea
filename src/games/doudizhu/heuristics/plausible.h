// Narrowing down Dou Dizhu's leads for rollouts.
#pragma once

#include "interface/game.h"

// As kb_heuristics.plausible.
int kb_ddz_plausible(const kb_state *state, kb_move *moves, int count);
