// How two hands compare late in a game, for nets. What counts then is which card beats which, so
// cards are named by their order among those of their suit that are still in play.
#pragma once

#include <stdint.h>

enum {
    DURAK_OWN_ORDER,
    DURAK_RIVAL_ORDER,
    DURAK_OWN_BEATEN, // the cards that the other hand beats within their suit
    DURAK_RIVAL_BEATEN,
    DURAK_BALANCE,
    DURAK_MATCHUP_WORDS,
};

// The trump is suit 0. `rest` is every other card that is still in play.
void kb_durak_matchup(uint64_t own, uint64_t rival, uint64_t rest, uint64_t *words);
