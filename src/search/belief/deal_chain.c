#include "search/belief/deal_chain.h"

static void add_slots(kb_deal_chain *chain, const kb_view *view, const kb_world *world,
                      bool in_hands) {
    const kb_deal *deal = &world->setup.deal;
    for (uint64_t rest = world->loose; rest;) {
        int slot = kb_pop_lowest(&rest), pile = kb_min(kb_view_pile(view, slot), KB_MAX_SEATS);
        if ((pile < KB_MAX_SEATS) != in_hands)
            continue;
        int i = chain->count++;
        chain->slot[i] = (uint8_t)slot;
        chain->pile[i] = (uint8_t)pile;
        chain->face[i] = deal->face[slot];
        chain->allowed[i] = kb_deal_allowed(deal, slot);
        chain->held[KB_MAX_SEATS][deal->face[slot]] += !in_hands;
    }
}

void kb_deal_chain_begin(kb_deal_chain *chain, const kb_view *view, const kb_world *world) {
    *chain = (kb_deal_chain){0};
    add_slots(chain, view, world, true);
    chain->in_hands = chain->count;
    add_slots(chain, view, world, false);
    for (int seat = 0; seat < world->setup.options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        for (int i = world->setup.game->cards->hand(&world->state, seat, faces); i-- > 0;)
            chain->held[seat][faces[i]]++;
    }
    for (int i = 0; i < KB_CHAIN_THRESHOLDS; i++)
        chain->thresholds[i] = logf(((float)i + 0.5F) / ((float)(KB_CHAIN_THRESHOLDS - i) - 0.5F));
}

static bool can_swap(const kb_deal_chain *chain, int a, int b) {
    return chain->face[a] != chain->face[b] &&
           (chain->allowed[a] >> chain->face[b] & chain->allowed[b] >> chain->face[a] & 1);
}

static void swap(kb_deal_chain *chain, int a, int b) {
    uint8_t out = chain->face[a], in = chain->face[b];
    chain->held[chain->pile[a]][out]--;
    chain->held[chain->pile[b]][in]--;
    chain->held[chain->pile[a]][chain->face[a] = in]++;
    chain->held[chain->pile[b]][chain->face[b] = out]++;
}

// The change in a pile's log odds when it gives one card for another.
static float gain_of(const kb_deal_chain *chain, int pile, int out, int in) {
    const float *less = chain->odds[pile].of[out] + chain->held[pile][out];
    const float *more = chain->odds[pile].of[in] + chain->held[pile][in];
    return less[-1] - less[0] + more[1] - more[0];
}

// Barker's rule: were a level swap always made, two last cards would only take turns.
void kb_deal_chain_step(kb_deal_chain *chain, int swaps, kb_rng *rng) {
    while (chain->in_hands && swaps-- > 0) {
        uint64_t bits = kb_rng_next(rng); // 24 for each card, and 8 for the threshold
        int a = (int)((bits & 0xffffff) * (uint64_t)chain->in_hands >> 24);
        int b = (int)((bits >> 24 & 0xffffff) * (uint64_t)chain->count >> 24);
        if (chain->pile[a] == chain->pile[b] || !can_swap(chain, a, b))
            continue;
        float gain = gain_of(chain, chain->pile[a], chain->face[a], chain->face[b]) +
                     gain_of(chain, chain->pile[b], chain->face[b], chain->face[a]);
        if (gain > chain->thresholds[bits >> 56])
            swap(chain, a, b);
    }
}

void kb_deal_chain_write(kb_deal_chain *chain, kb_deal *deal, kb_rng *rng) {
    for (int a = chain->in_hands; a < chain->count; a++) {
        int b = a + kb_rng_below(rng, chain->count - a);
        if (can_swap(chain, a, b))
            swap(chain, a, b);
    }
    for (int i = 0; i < chain->count; i++)
        deal->face[chain->slot[i]] = chain->face[i];
}

float kb_deal_chain_weigh(const kb_deal_chain *chain, const kb_deal *deal) {
    uint8_t held[KB_MAX_SEATS + 1][KB_MAX_FACES];
    memcpy(held, chain->held, sizeof held);
    for (int i = 0; i < chain->in_hands; i++) {
        held[chain->pile[i]][chain->face[i]]--;
        held[chain->pile[i]][deal->face[chain->slot[i]]]++;
    }
    float sum = 0;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            sum += chain->odds[seat].of[face][held[seat][face]];
    return sum;
}
