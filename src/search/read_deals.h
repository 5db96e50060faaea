// Deals that fit a view, as likely as the reader takes them to be.
#pragma once

#include "nn/reader.h"
#include "record/view.h"

typedef struct {
    const kb_view *view;
    kb_hand_odds odds[2]; // against sound play, and against the sparring partner
    kb_holding holding;   // in the world as it is now
} kb_read_deals;

// False if there is no reader for this view. `world` is fresh from kb_view_sample.
bool kb_read_deals_begin(kb_read_deals *deals, const kb_view *view, const kb_world *world,
                         const kb_position *present, kb_judge *judge);

// Proposes so many swaps in that same world. The reader's log odds count `trust` times.
void kb_read_deals_swap(kb_read_deals *deals, kb_world *world, bool sparring, float trust,
                        int swaps, kb_rng *rng);
