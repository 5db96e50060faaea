// The card counter: what is still out, what is known and what is likely where, for one seat.
#pragma once

#include "interface/coach.h"
#include "search/search.h"

typedef struct {
    float mean;
    int least, most; // for sure
} kb_trump_count;

// All is 0 for the view's own seat, and where the game has no such thing. A chance is 0 or 1 only
// if that is sure.
typedef struct {
    uint8_t out[KB_MAX_FACES];                 // in other hands, or anywhere that is not seen
    uint8_t known[KB_MAX_SEATS][KB_MAX_FACES]; // sure to be in that hand
    float chance[KB_MAX_SEATS][KB_MAX_FACES];  // that the hand holds one
    kb_counter_notes notes;
    kb_trump_count trumps[KB_MAX_SEATS];

    // The rest is from coach/counter_odds.h.
    bool weighed; // the chances follow how the others have played
    kb_bomb_odds bombs[KB_MAX_SEATS];
    kb_plan plan;                // of the seat's own hand
    kb_move moves[KB_MAX_MOVES]; // its legal moves that an opponent would have to beat
    kb_beaten beaten[KB_MAX_MOVES];
    int move_count;
} kb_counter;

// The chances follow the belief in `advice`, which weighs how the others have played. If that is
// NULL or has none, unseen cards are taken to be dealt at random.
void kb_counter_of(const kb_view *view, const kb_advice *advice, kb_counter *counter);

// Lists the cards in `counts`, lowest first; returns how many.
int kb_counter_faces(const uint8_t *counts, uint8_t *faces);
