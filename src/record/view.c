#include "record/view.h"

static void hide_cards(kb_record *record, int seat) {
    kb_deal *deal = &record->setup.deal;
    uint64_t seen = kb_trace_public(&record->trace, deal) |
                    kb_trace_held(&record->trace, deal, seat, record->count);
    for (int slot = 0; slot < deal->size; slot++)
        if (!(seen >> slot & 1))
            deal->face[slot] = KB_UNSEEN;
    kb_trace_sort(&record->trace, deal);
}

static void hide_moves(kb_record *record, int seat) {
    const kb_game *game = record->setup.game;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state;
    game->rules->begin(&start, &state);
    for (int i = 0; i < record->count; i++) {
        kb_move move = record->moves[i];
        if (game->rules->turn(&state) != seat && game->hidden->secret(&state))
            record->moves[i] = KB_UNSEEN_MOVE;
        kb_replay_move(game->rules, &state, move, &rng);
    }
}

bool kb_view_of(kb_view *view, const kb_record *record, int seat, kb_error *error) {
    const kb_hidden *hidden = record->setup.game->hidden;
    view->seat = seat;
    if (!kb_record_copy(&view->seen, record, record->count, error))
        return false;
    if (hidden && hidden->conceal_facts)
        hidden->conceal_facts(&view->seen.setup, &record->state);
    if (!hidden || record->setup.options.open) {
        if (memcmp(view->seen.setup.facts, record->setup.facts, sizeof record->setup.facts) != 0)
            kb_record_refresh(&view->seen);
        return true;
    }
    if (hidden->secret)
        hide_moves(&view->seen, seat);
    hide_cards(&view->seen, seat);
    kb_record_refresh(&view->seen); // replaces the true deal and state, the last of what is hidden
    return true;
}

static bool step_in(kb_view *view, kb_move step, kb_error *error) {
    if (kb_record_step(&view->seen, kb_with_seat(step, view->seat), error))
        return true;
    kb_view_free(view);
    return false;
}

bool kb_view_to_act(kb_view *view, const kb_record *record, int seat, kb_error *error) {
    const kb_rules *rules = record->setup.game->rules;
    return kb_view_of(view, record, seat, error) &&
           (seat == kb_record_turn(record) || !kb_is_actor(rules, &record->state, seat) ||
            step_in(view, rules->free_order->offer_turn, error));
}

bool kb_view_of_choice(kb_view *view, const kb_record *record, kb_move move, kb_error *error) {
    const kb_rules *rules = record->setup.game->rules;
    int seat = kb_record_mover(record, move);
    if (!kb_out_of_turn(rules, move) || kb_without_seat(move) != rules->free_order->decline)
        return kb_view_to_act(view, record, seat, error);
    // He declined for good, so that move must not come to mean waiting.
    return kb_view_of(view, record, seat, error) &&
           step_in(view, rules->free_order->give_turn, error);
}

kb_move kb_view_move(const kb_view *view, kb_move move) {
    const kb_record *seen = &view->seen;
    if (!kb_record_ends_in_step(seen))
        return move;
    const kb_free_order *order = seen->setup.game->rules->free_order;
    bool offered = kb_without_seat(seen->moves[seen->count - 1]) == order->offer_turn;
    return offered && move == order->decline ? KB_WAIT : kb_with_seat(move, view->seat);
}

void kb_view_free(kb_view *view) {
    kb_record_free(&view->seen);
}

void kb_view_sample(const kb_view *view, kb_rng *rng, kb_world *world) {
    kb_filled filled;
    kb_trace_fill(&view->seen.trace, &view->seen.setup, rng, &filled);
    world->setup = view->seen.setup;
    world->setup.deal = filled.deal;
    world->loose = filled.loose;
    const kb_game *game = world->setup.game;
    if (filled.loose && game->cards->arrange)
        game->cards->arrange(&world->setup, &world->setup.deal, filled.loose, rng);
    if (game->hidden && game->hidden->draw_facts)
        game->hidden->draw_facts(&world->setup, rng);
    kb_replay(&view->seen, &world->setup, rng, &world->state);
}

int kb_view_pile(const kb_view *view, int slot) {
    const kb_record *seen = &view->seen;
    int place = seen->setup.deal.place[slot];
    if (seen->trace.holder[slot] != KB_NOBODY)
        return seen->trace.holder[slot];
    return place == KB_IN_DECK ? KB_OUT_UNSEEN + 1 + slot : place;
}

bool kb_view_is_exact(const kb_view *view) {
    const kb_filled *filled = &view->seen.filled;
    bool one_pile = true;
    bool one_face = true;
    for (uint64_t rest = filled->loose; rest;) {
        int first = kb_lowest(filled->loose);
        int slot = kb_pop_lowest(&rest);
        one_pile = one_pile && kb_view_pile(view, slot) == kb_view_pile(view, first);
        one_face = one_face && filled->deal.face[slot] == filled->deal.face[first];
    }
    return (one_pile || one_face) && !kb_record_has_unseen_move(&view->seen);
}

bool kb_view_hides(const kb_view *view, const kb_record *record) {
    bool more_cards = kb_popcount(view->seen.filled.loose) > kb_popcount(record->filled.loose);
    bool more_moves = kb_record_has_unseen_move(&view->seen) && !kb_record_has_unseen_move(record);
    return (more_cards || more_moves) && !kb_view_is_exact(view);
}
