// The playout loop. A game calls it with its own inline functions, so that each game gets a copy
// that makes no indirect call and allocates nothing.
#pragma once

#include "interface/game.h"
#include <limits.h>

#define KB_TO_THE_END INT_MAX

KB_INLINE int kb_playout(kb_state *state, kb_rng *rng, int plies, int turn,
                         kb_move (*choose)(const kb_state *, kb_rng *),
                         int (*apply)(kb_state *, kb_move)) {
    kb_rng own = *rng; // a copy that no store to the state can alias stays in registers
    for (; turn != KB_NOBODY && plies > 0; plies--)
        turn = apply(state, choose(state, &own));
    *rng = own;
    return turn;
}
