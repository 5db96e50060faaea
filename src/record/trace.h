// Follows the slots of a deal through a game: who got which, and which cards were then played out
// of closed hands. That is all that is needed to fill in a deal's `?`s so that its moves replay.
#pragma once

#include "interface/hidden.h"

typedef struct {
    int ply; // the moves made before it
    int8_t seat;
    uint8_t face;
} kb_reveal;

typedef struct {
    int8_t holder[KB_MAX_CARDS]; // the first seat to hold each slot, or KB_NOBODY
    int since[KB_MAX_CARDS];     // the moves made before that seat had it
    uint64_t stock;              // slots still in the deck or the kitty
    unsigned open_hands;         // the seats that have shown their hands by a move, as bits
    kb_reveal reveals[KB_MAX_CARDS];
    int reveal_count;
} kb_trace;

// A deal with no `?` left.
typedef struct {
    kb_deal deal;
    uint64_t loose; // slots that were `?`, and whose cards no move has shown since
} kb_filled;

void kb_trace_begin(kb_trace *trace, const kb_deal *deal);

// Notes the cards that the move after `ply` others shows. False if no pack has so many.
bool kb_trace_reveal(kb_trace *trace, const kb_cards *cards, const kb_state *before, int seat,
                     kb_move move, int ply);

// Notes who has drawn what after `ply` moves. `deal` is the filled one that `after` came from.
void kb_trace_draws(kb_trace *trace, const kb_cards *cards, const kb_state *after,
                    const kb_deal *deal, int ply);

// The slots whose faces everyone knows by now, apart from those shown by being played.
uint64_t kb_trace_public(const kb_trace *trace, const kb_deal *deal);

// The slots that `seat` had been given by the time that `ply` moves were made.
uint64_t kb_trace_held(const kb_trace *trace, const kb_deal *deal, int seat, int ply);

// Fills the `?`s of the setup's deal at random, so that every seat held what it played. False if
// that cannot be.
bool kb_trace_fill(const kb_trace *trace, const kb_setup *setup, kb_rng *rng, kb_filled *filled);

// Puts the slots in one fixed order, so that how the cards were dealt or typed leaves no mark.
void kb_trace_sort(kb_trace *trace, kb_deal *deal);
