// The card counter: what is still out, what is known and what is likely where, for one seat.
#pragma once

#include "interface/coach.h"
#include "search/search.h"
#include "table/show.h"

// All is by face, and all 0 for the view's own seat and in a game without cards.
typedef struct {
    uint8_t out[KB_MAX_FACES];                 // in other hands, or anywhere that is not seen
    uint8_t known[KB_MAX_SEATS][KB_MAX_FACES]; // sure to be in that hand
    float chance[KB_MAX_SEATS][KB_MAX_FACES];  // that the hand holds one; 0 and 1 only if sure
    kb_counter_notes notes;
} kb_counter;

// The chances follow the belief in `advice`, which weighs how the others have played. If that is
// NULL or has none, unseen cards are taken to be dealt at random.
void kb_counter_of(const kb_view *view, const kb_advice *advice, kb_counter *counter);

// Lists the cards in `counts`, lowest first; returns how many.
int kb_counter_faces(const uint8_t *counts, uint8_t *faces);

// Lines of text. The game must have cards.
void kb_counter_write(const kb_counter *counter, const kb_setup *setup, const kb_viewer *viewer,
                      kb_text *out);
