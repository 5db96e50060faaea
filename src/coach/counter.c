#include "coach/counter.h"

#include "search/belief/card_odds.h"

// Moves the view's placeholder cards from `known` to `out`.
static void remove_placeholders(const kb_view *view, kb_counter *counter) {
    const kb_filled *filled = &view->seen.filled;
    bool exact = kb_view_is_exact(view);
    for (uint64_t rest = filled->loose; rest;) {
        int slot = kb_pop_lowest(&rest);
        int face = filled->deal.face[slot], pile = kb_view_pile(view, slot);
        bool other = pile < KB_MAX_SEATS && pile != view->seat;
        if (other && exact)
            continue;
        counter->out[face]++;
        if (other)
            counter->known[pile][face]--;
    }
}

static float printable(float chance) {
    return chance > 0 && chance < 1 ? kb_with_doubt(chance) : chance;
}

// No two trumps share a face, so their chances add up to the mean.
static kb_trump_count trumps_of(const kb_counter *counter, const kb_card_odds *odds, int seat,
                                int size) {
    kb_trump_count count = {0};
    int plain = 0;
    for (int face = 0; face < KB_MAX_FACES; face++) {
        float chance = odds->of[seat][face];
        bool trump = counter->notes.trumps >> face & 1;
        count.mean += trump ? chance : 0;
        count.least += trump && chance == 1;
        count.most += trump && chance > 0;
        plain += !trump && chance > 0;
    }
    count.least = kb_max(count.least, size - plain);
    for (int face = 0; face < KB_MAX_FACES; face++)
        size -= !(counter->notes.trumps >> face & 1) && odds->of[seat][face] == 1;
    count.most = kb_min(count.most, size);
    count.mean = fminf(fmaxf(count.mean, (float)count.least), (float)count.most);
    return count;
}

void kb_counter_of(const kb_view *view, const kb_advice *advice, kb_counter *counter) {
    const kb_setup *setup = &view->seen.setup;
    *counter = (kb_counter){0};
    if (!setup->game->cards)
        return;
    int sizes[KB_MAX_SEATS];
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        sizes[seat] =
            seat == view->seat ? 0 : setup->game->cards->hand(&view->seen.state, seat, faces);
        for (int i = 0; i < sizes[seat]; i++)
            counter->known[seat][faces[i]]++;
    }
    remove_placeholders(view, counter);
    counter->notes = setup->game->coach->counter_notes(&view->seen.state);
    kb_card_odds odds;
    if (advice && advice->has_cards)
        odds = advice->cards;
    else
        kb_blind_card_odds(view, &odds);
    for (int seat = 0; seat < setup->options.seats; seat++) {
        for (int face = 0; seat != view->seat && face < KB_MAX_FACES; face++) {
            counter->chance[seat][face] = printable(odds.of[seat][face]);
            counter->out[face] += counter->known[seat][face];
        }
        if (counter->notes.trumps && seat != view->seat)
            counter->trumps[seat] = trumps_of(counter, &odds, seat, sizes[seat]);
    }
}

int kb_counter_faces(const uint8_t *counts, uint8_t *faces) {
    int count = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int i = 0; i < counts[face]; i++)
            faces[count++] = (uint8_t)face;
    return count;
}
