// Swaps of two unseen cards that leave a world one that fits its view.
#pragma once

#include "record/view.h"

// Whether the card in slot `from` could have been in slot `to`.
static inline bool kb_fits_slot(const kb_view *view, const kb_world *world, int from, int to) {
    const kb_trace *trace = &view->seen.trace;
    const kb_deal *deal = &world->setup.deal;
    if (deal->narrow_faces && to == deal->narrow_slot &&
        !(deal->narrow_faces >> deal->face[from] & 1))
        return false;
    if (world->loose >> from & 1)
        return true;
    // It has been played, so only the time at which its player got it is open.
    for (const kb_reveal *r = trace->reveals; r < trace->reveals + trace->reveal_count; r++)
        if (r->face == deal->face[from] && r->seat == trace->holder[from])
            return trace->holder[to] == r->seat && trace->since[to] <= r->ply;
    return false;
}

// False too if it would change nothing.
static inline bool kb_can_swap(const kb_view *view, const kb_world *world, int a, int b) {
    return world->setup.deal.face[a] != world->setup.deal.face[b] &&
           kb_fits_slot(view, world, a, b) && kb_fits_slot(view, world, b, a);
}

// The world's `state` is left as it was.
static inline void kb_swap_slots(kb_world *world, int a, int b) {
    uint8_t face = world->setup.deal.face[a];
    world->setup.deal.face[a] = world->setup.deal.face[b];
    world->setup.deal.face[b] = face;
    if ((world->loose >> a ^ world->loose >> b) & 1)
        world->loose ^= kb_bit(a) | kb_bit(b);
}

static inline int kb_any_slot(uint64_t slots, kb_rng *rng) {
    return kb_nth(slots, kb_rng_below(rng, kb_popcount(slots)));
}
