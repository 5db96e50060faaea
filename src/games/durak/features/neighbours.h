// What Durak's nets are told of the seats beside the mover while more than two are in: he attacks
// the one on his left, and the one on his right attacks him.
#pragma once

#include "games/durak/rules/state.h"

// Their cards as far as the net may know them, and the cards that it cannot place.
typedef struct {
    uint64_t left, right, unseen;
} durak_neighbours;

// The seat before this one that is not out.
KB_INLINE int durak_previous(const durak_state *s, int seat) {
    return kb_highest(s->in * 0x101U & ((0x100U << seat) - 1)) & 7;
}

// How `own`, the mover's hand after his move, matches up with each neighbour's.
uint64_t kb_durak_describe_neighbours(const durak_state *s, const durak_neighbours *beside,
                                      uint64_t own);

// How strong the next seats' hands are, with all of them open. Only the weakest loses.
uint64_t kb_durak_describe_strengths(const durak_state *s);
