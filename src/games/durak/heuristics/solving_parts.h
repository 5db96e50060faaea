// What the files of Durak's kb_solving share.
#pragma once

#include "games/durak/rules/rules.h"
#include "interface/solving.h"

// As kb_solving.bounds.
kb_bounds kb_durak_bounds(const kb_state *state);

// Puts first the moves that are likeliest to win with a small proof.
void kb_durak_order_moves(const durak_state *s, kb_move *moves, int count);

KB_INLINE bool durak_is_duel(const durak_state *s) {
    return kb_popcount(s->in) == 2;
}
