// The `rules` player. Nothing in it reads a card that the mover cannot see.
#pragma once

#include "games/doudizhu/heuristics/bidding.h"
#include "games/doudizhu/heuristics/sorting.h"

// The mover's move once there is a landlord. `sorting` and `quick` are as in kb_ddz_choose_plain.
kb_move kb_ddz_choose_play(const ddz_state *s, const ddz_sorting *sorting, bool quick);
