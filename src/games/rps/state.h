// Rock, paper, scissors, played in turn: the second seat does not see the first seat's move.
#pragma once

#include "interface/game.h"

// Each move beats the one before it, round and round.
enum { RPS_ROCK, RPS_PAPER, RPS_SCISSORS, RPS_SIGNS };

typedef struct {
    uint8_t sign[2]; // by seat
    uint8_t made;    // moves so far
    bool open;
} rps_state;

extern const struct kb_notation kb_rps_notation;
extern const struct kb_display kb_rps_display;

KB_INLINE const rps_state *rps_of(const kb_state *state) {
    return (const rps_state *)state;
}

// Whether `seat` has moved and `viewer` has seen how.
KB_INLINE bool rps_sees(const rps_state *rps, int viewer, int seat) {
    return seat < rps->made && (rps->open || seat == 1 || viewer == 0);
}
