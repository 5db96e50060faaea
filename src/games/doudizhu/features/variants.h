// The words that version 2 of Dou Dizhu's features appends. They are empty under the standard
// rules.
#pragma once

#include "games/doudizhu/features/plan.h"

// Whether the options change the cards or how they fall. Those games have a net of their own.
static inline bool ddz_changes_cards(const ddz_options *options) {
    return options->wild || options->clumped || options->duel;
}

// The rules in force, the wild rank, the factors and the handicap; all of it public to `mover`.
uint64_t kb_ddz_describe_variant(const ddz_state *s, int mover);

#define DDZ_VARIANT_HAND_BITS 12

// A hand's wilds, the bombs that they could make, and the handicap that its plan does not use.
uint64_t kb_ddz_describe_variant_hand(const ddz_state *s, int seat, ddz_counts hand,
                                      const ddz_plan *plan);

// That of the hand which the mover's move leaves, and what sets the move apart.
uint64_t kb_ddz_describe_variant_move(const ddz_state *s, kb_move move, const ddz_plan *after);
