// The `rules` player with a plain hand: no wilds, and every card to be played.
#pragma once

#include "games/doudizhu/heuristics/sorting.h"
#include "games/doudizhu/rules/state.h"

#define DDZ_BOMB_CARDS 5 // an opponent with so few cards to go is bombed

// The lead or answer of a mover who has no wilds. `sorting` is of his hand. If `quick`, the cost of
// breaking a group is estimated, and not found by sorting what each answer would leave.
kb_move kb_ddz_choose_plain(const ddz_state *s, const ddz_sorting *sorting, bool quick);
