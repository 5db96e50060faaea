// Where each card of the pack is when a game starts. A slot is a place for one card, and a face is
// the number that a game gives to a card; cards that play alike may share a face. A record may
// reorder the slots (the deck's keep their order), so do not store a slot's index.
#pragma once

#include "base/bits.h"
#include <stdbool.h>

#define KB_MAX_CARDS 54
#define KB_MAX_FACES 64
#define KB_UNSEEN 0xff // the face of a `?`

// Places 0 to 5 are the seats' hands.
enum {
    KB_IN_DECK = 6, // drawn in slot order, seen by the drawer alone
    KB_IN_KITTY,    // seen by everyone once it is taken
    KB_IN_SIGHT,    // discarded, played or on the table
    KB_OUT_UNSEEN,  // out of play, and nobody has seen it
};

typedef struct {
    uint8_t size;
    uint8_t face[KB_MAX_CARDS];
    uint8_t place[KB_MAX_CARDS];
    uint64_t shown;  // slots whose faces everyone knows from the start
    uint64_t missed; // kitty slots that were shown at the table but that the record leaves as `?`
    // If `narrow_faces` is not empty, the card in `narrow_slot` is known to be one of them, as when
    // a Durak record gives only the suit of the face-up trump.
    uint64_t narrow_faces;
    uint8_t narrow_slot;
} kb_deal;

// The caller makes sure that there is room.
static inline void kb_deal_add(kb_deal *deal, int place, int face, bool shown) {
    deal->face[deal->size] = (uint8_t)face;
    deal->place[deal->size] = (uint8_t)place;
    deal->shown |= shown ? kb_bit(deal->size) : 0;
    deal->size++;
}

// The slots that start in `place`.
static inline uint64_t kb_deal_slots(const kb_deal *deal, int place) {
    uint64_t slots = 0;
    for (int slot = 0; slot < deal->size; slot++)
        slots |= deal->place[slot] == place ? kb_bit(slot) : 0;
    return slots;
}

// Those of `slots` that hold `face`.
static inline uint64_t kb_deal_find(const kb_deal *deal, uint64_t slots, int face) {
    uint64_t found = 0;
    for (int slot = 0; slot < deal->size; slot++)
        found |= deal->face[slot] == face ? kb_bit(slot) : 0;
    return found & slots;
}

// The faces that an unseen slot may hold.
static inline uint64_t kb_deal_allowed(const kb_deal *deal, int slot) {
    return deal->narrow_faces && slot == deal->narrow_slot ? deal->narrow_faces : UINT64_MAX;
}

// The slots that hold a `?`.
static inline uint64_t kb_deal_unseen(const kb_deal *deal) {
    return kb_deal_find(deal, UINT64_MAX, KB_UNSEEN);
}
