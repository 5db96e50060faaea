// Sorts a hand into bombs, planes, chains, trios, pairs and solos so as to need the fewest turns.
// Every choice of chains and planes is tried. The cards left over stay together by rank, and the
// lowest solos and pairs among them ride as kickers. A four is a bomb and carries nothing, so the
// number of turns can be played, but is no lower bound.
#pragma once

#include "games/doudizhu/rules/move.h"

#define DDZ_MAX_CHAINS (DDZ_MAX_HAND / 5)

typedef struct {
    ddz_counts loose;               // the cards in no chain
    kb_move chains[DDZ_MAX_CHAINS]; // of solos, pairs or trios, without kickers
    int chain_count;
    int turns;
} ddz_sorting;

// Among sortings with as few turns, keeps bombs and leaves the fewest low cards on their own.
// The hand has at most DDZ_MAX_HAND cards.
ddz_sorting kb_ddz_sort(ddz_counts hand, unsigned bans);

// Lists the sorting's moves, kickers attached, and returns how many: at most DDZ_MAX_HAND.
int kb_ddz_groups(const ddz_sorting *sorting, unsigned bans, kb_move *groups);

// Takes the cards of a move out of a sorting, and sorts again only if that breaks a chain.
void kb_ddz_sorting_remove(ddz_sorting *sorting, kb_move move, unsigned bans);

static inline int ddz_turns(ddz_counts hand, unsigned bans) {
    return kb_ddz_sort(hand, bans).turns;
}

// The loose cards that are alone in their rank, the rocket's aside.
KB_INLINE ddz_ranks ddz_loose_solos(ddz_counts loose) {
    return ddz_exactly(loose, 1) & ~(ddz_has_rocket(loose) ? DDZ_JOKERS : 0);
}
