// The `rules` player. Nothing here reads a card that the mover cannot see.
#pragma once

#include "games/doudizhu/heuristics/sorting.h"
#include "games/doudizhu/rules/state.h"

// Points for the aces, twos, jokers and bombs of a hand: 4 for a bomb, 1 for an ace.
int kb_ddz_high_cards(ddz_counts hand);

// The move of the bidding that the mover's hand is worth.
kb_move kb_ddz_choose_bid(const ddz_state *s);

// The mover's lead or answer. `sorting` is of his hand. If `quick`, a group that must be broken is
// chosen at a glance, and not by sorting what each answer would leave.
kb_move kb_ddz_choose_play(const ddz_state *s, const ddz_sorting *sorting, bool quick);
