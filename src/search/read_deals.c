#include "search/read_deals.h"

#include "search/swaps.h"

bool kb_read_deals_begin(kb_read_deals *deals, const kb_view *view, const kb_world *world,
                         const kb_position *present, kb_judge *judge) {
    bool read = view->seat == kb_record_turn(&view->seen);
    for (int sparring = 0; read && sparring < 2; sparring++) {
        judge->sparring = sparring;
        read = kb_read_hand(judge, present, &deals->odds[sparring]);
    }
    judge->sparring = false;
    deals->view = view;
    if (read)
        deals->holding = judge->model->game->features->reading->holding(&world->state);
    return read;
}

void kb_read_deals_swap(kb_read_deals *deals, kb_world *world, bool sparring, float trust,
                        int swaps, kb_rng *rng) {
    const kb_record *seen = &deals->view->seen;
    const kb_deal *deal = &world->setup.deal;
    const kb_hand_odds *odds = &deals->odds[sparring];
    uint8_t *held = deals->holding.held;
    uint64_t own =
        world->loose & kb_trace_held(&seen->trace, deal, deals->holding.seat, seen->count);
    uint64_t others = world->loose & ~own;
    while (own && others && swaps-- > 0) {
        int a = kb_any_slot(own, rng), b = kb_any_slot(others, rng);
        if (!kb_can_swap(deals->view, world, a, b))
            continue;
        int out = deal->face[a], in = deal->face[b];
        float gain = odds->of[out][held[out] - 1] - odds->of[out][held[out]] +
                     odds->of[in][held[in] + 1] - odds->of[in][held[in]];
        // Barker's rule: were a level swap always made, two last cards would only take turns.
        if (kb_rng_unit(rng) < kb_sigmoid(trust * gain)) {
            kb_swap_slots(world, a, b);
            held[out]--;
            held[in]++;
        }
    }
}
