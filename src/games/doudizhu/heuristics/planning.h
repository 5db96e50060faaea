// The `rules` player with wilds or a handicap. It plans as if it held a plain hand, in which each
// wild is the rank that helps most, and the cards that it need not play are gone.
#pragma once

#include "games/doudizhu/rules/state.h"

// The hand with its wilds as those ranks.
ddz_counts kb_ddz_cast_wilds(const ddz_state *s, ddz_counts hand);

// The plain hand that the seat would plan to play out if it held `hand`, with the wilds cast too.
// Nets depend on every detail of it.
ddz_counts kb_ddz_planned_hand(const ddz_state *s, int seat, ddz_counts hand);

// Whether the mover needs kb_ddz_choose_by_plan in place of kb_ddz_choose_plain.
KB_INLINE bool ddz_needs_plan(const ddz_state *s) {
    return ddz_wilds(s, s->hand[s->turn]) || ddz_handicap_of(s, s->turn);
}

// One of the listed moves of cards, or the pass.
kb_move kb_ddz_choose_by_plan(const ddz_state *s);
