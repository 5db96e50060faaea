// The `rules` player. Nothing here reads a card that the mover cannot see.
#pragma once

#include "games/doudizhu/heuristics/sorting.h"
#include "games/doudizhu/rules/state.h"

// Points for the aces, twos, jokers and bombs of a hand: 4 for a bomb, 1 for an ace.
int kb_ddz_high_cards(ddz_counts hand);

// The bid, or the pass, that suits the mover's hand.
kb_move kb_ddz_choose_bid(const ddz_state *s);

// The mover's lead or answer. `sorting` is of his hand. If `quick`, the cost of breaking a group is
// estimated, and not found by sorting what each answer would leave.
kb_move kb_ddz_choose_play(const ddz_state *s, const ddz_sorting *sorting, bool quick);
