// The deal without a shuffle. A deal's chance is its chance under a fair shuffle, times a constant
// for every two cards of one rank that are dealt to the same hand. The kitty and the cards aside
// count for nothing. Whatever cards are known, the rest can be drawn exactly from that model.
#pragma once

#include "games/doudizhu/rules/state.h"

typedef struct {
    ddz_counts dealt; // what it is known to have been dealt
    int wanted;       // how many more it takes: at most DDZ_MAX_HAND
    ddz_counts drawn;
} ddz_clumped_hand;

// Fills in `drawn` for each of DDZ_SEATS hands, and returns what is left of `pool`. Seeded deals
// depend on it, so the result for a given RNG must never change.
ddz_counts kb_ddz_clump(ddz_clumped_hand *hands, ddz_counts pool, kb_rng *rng);

// Deals the cards in the `loose` slots again.
void kb_ddz_clump_slots(const ddz_facts *facts, kb_deal *deal, uint64_t loose, kb_rng *rng);
