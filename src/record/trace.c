#include "record/trace.h"

#include <limits.h>

void kb_trace_begin(kb_trace *trace, const kb_deal *deal) {
    *trace = (kb_trace){0};
    for (int slot = 0; slot < deal->size; slot++)
        trace->holder[slot] = deal->place[slot] < KB_MAX_SEATS ? deal->place[slot] : KB_NOBODY;
    trace->stock = kb_deal_slots(deal, KB_IN_DECK) | kb_deal_slots(deal, KB_IN_KITTY);
}

bool kb_trace_reveal(kb_trace *trace, const kb_cards *cards, const kb_state *before, int seat,
                     kb_move move, int ply) {
    uint8_t faces[KB_MAX_CARDS];
    int count = cards->reveals(before, move, faces);
    if (trace->reveal_count + count > KB_MAX_CARDS)
        return false;
    if (cards->shows_hand && cards->shows_hand(move))
        trace->open_hands |= 1U << seat;
    for (int i = 0; i < count; i++)
        trace->reveals[trace->reveal_count++] = (kb_reveal){ply, (int8_t)seat, faces[i]};
    return true;
}

void kb_trace_draws(kb_trace *trace, const kb_cards *cards, const kb_state *after,
                    const kb_deal *deal, int ply) {
    while (trace->stock) {
        int seat = cards->taker(after, deal, kb_lowest(trace->stock));
        if (seat == KB_NOBODY)
            return;
        int slot = kb_pop_lowest(&trace->stock);
        trace->holder[slot] = (int8_t)seat;
        trace->since[slot] = ply;
    }
}

uint64_t kb_trace_public(const kb_trace *trace, const kb_deal *deal) {
    uint64_t shown = deal->shown;
    for (uint64_t seats = trace->open_hands; seats;)
        shown |= kb_trace_held(trace, deal, kb_pop_lowest(&seats), INT_MAX);
    return shown | (kb_deal_slots(deal, KB_IN_KITTY) & ~trace->stock & ~deal->missed);
}

uint64_t kb_trace_held(const kb_trace *trace, const kb_deal *deal, int seat, int ply) {
    uint64_t slots = 0;
    for (int slot = 0; slot < deal->size; slot++)
        slots |= trace->holder[slot] == seat && trace->since[slot] <= ply ? kb_bit(slot) : 0;
    return seat == KB_NOBODY ? 0 : slots;
}

// How many of each face the deal does not name.
typedef struct {
    int8_t count[KB_MAX_FACES];
} pool;

static pool unnamed_cards(const kb_setup *setup) {
    pool unnamed = {0};
    uint8_t pack[KB_MAX_CARDS];
    int size = setup->game->cards->pack(&setup->options, pack);
    for (int i = 0; i < size; i++)
        unnamed.count[pack[i]]++;
    for (int slot = 0; slot < setup->deal.size; slot++)
        if (setup->deal.face[slot] != KB_UNSEEN)
            unnamed.count[setup->deal.face[slot]]--;
    return unnamed;
}

// Finds each played card a slot that its player had by then. A later card can use every slot
// that an earlier one could, so choosing in order, at random, is uniform and never a dead end.
static bool place_reveals(const kb_trace *trace, kb_filled *filled, pool *left, kb_rng *rng) {
    kb_deal *deal = &filled->deal;
    uint64_t spent = kb_trace_public(trace, deal);
    uint64_t unseen = kb_deal_unseen(deal);
    for (int i = 0; i < trace->reveal_count; i++) {
        kb_reveal reveal = trace->reveals[i];
        uint64_t held = kb_trace_held(trace, deal, reveal.seat, reveal.ply) & ~spent;
        uint64_t fits = kb_deal_find(deal, held, reveal.face);
        if (!fits && (fits = held & unseen)) {
            if (left->count[reveal.face]-- <= 0)
                return false;
            fits = kb_bit(kb_nth(fits, kb_rng_below(rng, kb_popcount(fits))));
        }
        if (!fits)
            return false;
        deal->face[kb_lowest(fits)] = reveal.face;
        spent |= kb_bit(kb_lowest(fits));
    }
    filled->loose &= ~spent;
    return true;
}

static int list_pool(const pool *left, uint64_t wanted, uint8_t *faces) {
    int count = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int n = wanted >> face & 1 ? left->count[face] : 0; n > 0; n--)
            faces[count++] = (uint8_t)face;
    return count;
}

static bool fill(const kb_trace *trace, kb_filled *filled, pool left, kb_rng *rng) {
    if (!place_reveals(trace, filled, &left, rng))
        return false;
    uint8_t faces[KB_MAX_CARDS];
    int count = list_pool(&left, UINT64_MAX, faces);
    kb_shuffle(rng, faces, count);
    for (uint64_t unseen = kb_deal_unseen(&filled->deal); unseen && count > 0;)
        filled->deal.face[kb_pop_lowest(&unseen)] = faces[--count];
    return true;
}

bool kb_trace_fill(const kb_trace *trace, const kb_setup *setup, kb_rng *rng, kb_filled *filled) {
    const kb_deal *deal = &setup->deal;
    const kb_filled blank = {*deal, kb_deal_unseen(deal)};
    *filled = blank;
    if (!blank.loose)
        return true;
    pool left = unnamed_cards(setup);
    if (!deal->narrow_faces || deal->face[deal->narrow_slot] != KB_UNSEEN)
        return fill(trace, filled, left, rng);
    uint8_t faces[KB_MAX_CARDS];
    int count = list_pool(&left, deal->narrow_faces, faces);
    kb_shuffle(rng, faces, count);
    for (int i = 0; i < count; i++) {
        pool rest = left;
        rest.count[faces[i]]--;
        *filled = blank;
        filled->deal.face[deal->narrow_slot] = faces[i];
        if (fill(trace, filled, rest, rng))
            return true;
    }
    return false;
}

// The deck keeps its order.
static int sort_key(const kb_deal *deal, int slot) {
    int within = deal->face[slot] * 2 + (int)(deal->shown >> slot & 1);
    return deal->place[slot] << 10 | (deal->place[slot] == KB_IN_DECK ? slot : within);
}

void kb_trace_sort(kb_trace *trace, kb_deal *deal) {
    const kb_deal old = *deal;
    const kb_trace was = *trace;
    int order[KB_MAX_CARDS]; // each a key, then the slot in the low byte
    for (int slot = 0; slot < old.size; slot++) {
        int item = sort_key(&old, slot) << 8 | slot;
        int at = slot;
        for (; at > 0 && order[at - 1] > item; at--)
            order[at] = order[at - 1];
        order[at] = item;
    }
    *deal = (kb_deal){.narrow_faces = old.narrow_faces};
    trace->stock = 0;
    for (int slot = 0; slot < old.size; slot++) {
        int from = order[slot] & 0xff;
        kb_deal_add(deal, old.place[from], old.face[from], old.shown >> from & 1);
        deal->missed |= (old.missed >> from & 1) << slot;
        if (old.narrow_faces && from == old.narrow_slot)
            deal->narrow_slot = (uint8_t)slot;
        trace->holder[slot] = was.holder[from];
        trace->since[slot] = was.since[from];
        trace->stock |= (was.stock >> from & 1) << slot;
    }
}
