// What the `rules` player says before the play. It goes by the strength of its own hand.
#pragma once

#include "games/doudizhu/rules/state.h"

// Points for the aces, twos, jokers and bombs of a hand: 4 for a bomb, 1 for an ace.
int kb_ddz_high_cards(ddz_counts hand);

// Its high cards and wilds, less the turns that it takes. Less is counted under options that
// make every hand stronger.
int kb_ddz_hand_value(const ddz_state *s, int seat);

// The mover's word in the bidding or the doubling.
kb_move kb_ddz_choose_bid(const ddz_state *s);

// Whether the landlord, who may show, is strong enough to.
bool kb_ddz_wants_to_show(const ddz_state *s);
