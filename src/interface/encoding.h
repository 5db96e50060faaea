// The part of a game that describes it to other people's learning programs: an observation is a
// row of bits, and an action is a number. Unlike the nets' features, this is promised to users:
// docs/researchers/encodings.md gives the layout, and no bit or number may change its meaning.
#pragma once

#include "interface/game.h"

#define KB_MAX_ROW_BITS 2048
#define KB_MAX_ACTIONS 32768
#define KB_MAX_RECENT 16
#define KB_MOVE_WORDS 2 // the 64-bit words that a move's description may take

// A row of bits, filled from its start.
typedef struct {
    uint64_t words[KB_MAX_ROW_BITS / 64 + 1];
    int length;
} kb_row;

// Only for a game in which every move is public.
typedef struct kb_encoding {
    // Lists the move of each action, and returns how many there are. Options only add to the end.
    // Unless `to_actions` changes them, the rules list any move that has no action after all those
    // that have one.
    int (*actions)(const kb_options *options, kb_move *moves);
    // What `seat` sees of the state and nothing else, in a length that only the options change.
    void (*observe)(const kb_state *state, int seat, kb_row *row);
    // A move, in `move_bits` bits.
    void (*describe)(kb_move move, kb_row *row);
    int move_bits;
    int hand_bits; // an observation starts with so many, for the observer's hand
    int recent;    // how many of the last moves follow the state in an observation

    // The rest may be NULL.

    // How many bits the options add to `move_bits`. Under other options, `describe` leaves them 0.
    int (*more_move_bits)(const kb_options *options);
    // Where an action's move depends on the hand: turns the mover's legal moves into moves as
    // `actions` lists them, no two alike, or into KB_UNSEEN_MOVE. `from_action` turns one back.
    void (*to_actions)(const kb_state *state, kb_move *moves, int count);
    kb_move (*from_action)(const kb_state *state, kb_move listed);
} kb_encoding;

static inline int kb_move_bits(const kb_encoding *encoding, const kb_options *options) {
    return encoding->move_bits + (encoding->more_move_bits ? encoding->more_move_bits(options) : 0);
}

// Each addition clears the word ahead of it, so only the first needs clearing.
KB_INLINE void kb_row_begin(kb_row *row) {
    row->words[0] = 0;
    row->length = 0;
}

// `bits` must fit in `width`, which is at most 64.
KB_INLINE void kb_row_add(kb_row *row, uint64_t bits, int width) {
    int word = row->length >> 6, used = row->length & 63;
    row->words[word] |= bits << used;
    row->words[word + 1] = bits >> 1 >> (63 - used); // what overflows; one shift could be by 64
    row->length += width;
}

// Adds `width` bits, of which the first `count` are set: a thermometer code.
KB_INLINE void kb_row_add_level(kb_row *row, int count, int width) {
    kb_row_add(row, kb_bit(kb_min(count, width)) - 1, width);
}

// A bit for each seat, clockwise from `viewer`; none is set for KB_NOBODY.
KB_INLINE void kb_row_add_seat(kb_row *row, int seat, int viewer, int seats) {
    int place = seat - viewer + (seat < viewer ? seats : 0);
    kb_row_add(row, seat == KB_NOBODY ? 0 : kb_bit(place), seats);
}
