#include "coach/counter_odds.h"

#include <stdlib.h>

kb_hand_sample *kb_hands_new(const kb_game *game) {
    kb_hand_sample *hands = calloc(1, sizeof *hands);
    if (hands)
        hands->face_bits = game->coach->face_bits;
    return hands;
}

static uint64_t hand_in(const kb_game *game, const kb_state *state, int seat) {
    uint8_t faces[KB_MAX_CARDS];
    uint64_t word = 0;
    for (int i = game->cards->hand(state, seat, faces); i-- > 0;)
        word += kb_bit(faces[i] * game->coach->face_bits);
    return word;
}

static void deal_at_random(kb_hand_sample *hands, const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    kb_rng rng = kb_rng_from(0);
    int deals = kb_view_is_exact(view) ? 1 : KB_SAMPLED_DEALS;
    for (; hands->count < deals; hands->count++) {
        kb_world world;
        kb_view_sample(view, &rng, &world);
        for (int seat = 0; seat < setup->options.seats; seat++)
            hands->hands[hands->count][seat] = hand_in(setup->game, &world.state, seat);
    }
}

void kb_hands_complete(kb_hand_sample *hands, const kb_view *view, kb_counter *counter) {
    const kb_setup *setup = &view->seen.setup;
    uint64_t loose = kb_hand_word(counter->out, hands->face_bits);
    for (int seat = 0; seat < setup->options.seats; seat++) {
        hands->least[seat] = kb_hand_word(counter->known[seat], hands->face_bits);
        loose -= hands->least[seat];
    }
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        hands->size[seat] = setup->game->cards->hand(&view->seen.state, seat, faces);
        bool all_known = kb_counter_faces(counter->known[seat], faces) == hands->size[seat];
        hands->most[seat] = hands->least[seat] + (all_known ? 0 : loose);
    }
    counter->weighed = hands->count > 0;
    if (!counter->weighed)
        deal_at_random(hands, view);
}

const kb_beaten *kb_counter_beaten(const kb_counter *counter, const kb_game *game, kb_move move) {
    for (int i = counter->move_count; i-- > 0;)
        if (!((counter->moves[i] ^ move) & ~game->coach->kicker_bits))
            return &counter->beaten[i];
    return NULL;
}

// Moves that differ only in their kickers are counted once.
static void add_moves(kb_counter *counter, const kb_view *view, const kb_hand_sample *hands) {
    const kb_game *game = view->seen.setup.game;
    kb_move moves[KB_MAX_MOVES];
    for (int i = 0, count = game->rules->moves(&view->seen.state, moves); i < count; i++) {
        const kb_beaten *alike = kb_counter_beaten(counter, game, moves[i]);
        kb_beaten *beaten = &counter->beaten[counter->move_count];
        if (alike)
            *beaten = *alike;
        if (alike || game->coach->beaten(&view->seen.state, hands, moves[i], beaten))
            counter->moves[counter->move_count++] = moves[i];
    }
}

void kb_counter_add_odds(kb_counter *counter, const kb_view *view, const kb_hand_sample *hands) {
    const kb_record *seen = &view->seen;
    const kb_coach *coach = seen->setup.game->coach;
    for (int seat = 0; coach->bomb_odds && seat < seen->setup.options.seats; seat++)
        if (seat != view->seat)
            counter->bombs[seat] = coach->bomb_odds(&seen->state, hands, seat);
    if (view->seat == KB_NOBODY || !kb_record_check_hand(seen, view->seat, &(kb_error){0}))
        return;
    if (coach->plan)
        coach->plan(&seen->state, view->seat, &counter->plan);
    if (kb_record_turn(seen) == view->seat)
        add_moves(counter, view, hands);
}
