// What of a position is in sight, and the game's fields of the `state` reply.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/display.h"

static inline ddz_counts ddz_visible_hand(const ddz_state *s, int seat, int viewer) {
    return s->open || seat == viewer ? s->hand[seat] : s->known[seat];
}

static inline ddz_counts ddz_visible_kitty(const ddz_state *s) {
    return s->open || !ddz_in_bidding(s) ? s->kitty : 0;
}

// As kb_display.describe and kb_display.suits.
json_t *kb_ddz_describe(const kb_state *state, int viewer);
json_t *kb_ddz_suits(const kb_suits_query *query);
