#include "record/worlds.h"

// The slots of the unseen cards, pile by pile, and the cards that are still to be put in them.
typedef struct {
    kb_worlds *worlds;
    kb_deal deal;
    int count;
    uint8_t slots[KB_MAX_CARDS];
    uint8_t pile_ends[KB_MAX_CARDS]; // for each, where its pile ends
    int left[KB_MAX_FACES];
} dealing;

static void add_pile(dealing *d, uint64_t slots) {
    int end = d->count + kb_popcount(slots);
    for (; slots; d->count++) {
        d->slots[d->count] = (uint8_t)kb_pop_lowest(&slots);
        d->pile_ends[d->count] = (uint8_t)end;
        d->left[d->deal.face[d->slots[d->count]]]++;
    }
}

// A slot that allows only some faces is filled first, as a pile of its own, so that a card is
// always left for it.
static void sort_slots(dealing *d, const kb_view *view, uint64_t loose) {
    uint64_t narrow = d->deal.narrow_faces ? loose & kb_bit(d->deal.narrow_slot) : 0;
    add_pile(d, narrow);
    for (loose ^= narrow; loose;) {
        uint64_t pile = 0;
        for (uint64_t rest = loose; rest; rest &= rest - 1)
            if (kb_view_pile(view, kb_lowest(rest)) == kb_view_pile(view, kb_lowest(loose)))
                pile |= rest & -rest;
        add_pile(d, pile);
        loose ^= pile;
    }
}

// Fills each pile from its highest face down. The last card put in was the `copies`-th of
// `highest`.
static bool fill_from(dealing *d, int at, int highest, int copies, double chance) {
    kb_worlds *worlds = d->worlds;
    if (at == d->count) {
        if (worlds->count == KB_MAX_WORLDS)
            return false;
        worlds->deals[worlds->count] = d->deal;
        worlds->chances[worlds->count++] = chance;
        return true;
    }
    int needed = d->pile_ends[at] - at;
    for (int face = 0, available = 0; face <= highest; face++) {
        available += d->left[face];
        if (!d->left[face] || available < needed ||
            !(kb_deal_allowed(&d->deal, d->slots[at]) >> face & 1))
            continue;
        int same = face == highest ? copies + 1 : 1;
        d->deal.face[d->slots[at]] = (uint8_t)face;
        d->left[face]--;
        bool few = needed > 1 ? fill_from(d, at + 1, face, same, chance / same)
                              : fill_from(d, at + 1, KB_MAX_FACES - 1, 0, chance / same);
        d->left[face]++;
        if (!few)
            return false;
    }
    return true;
}

bool kb_worlds_list(kb_worlds *worlds, const kb_view *view, const kb_world *world) {
    dealing d = {.worlds = worlds, .deal = world->setup.deal};
    worlds->count = 0;
    sort_slots(&d, view, world->loose);
    if (kb_record_has_unseen_move(&view->seen) || !fill_from(&d, 0, KB_MAX_FACES - 1, 0, 1))
        worlds->count = 0;
    kb_setup start = world->setup;
    kb_rng unused = kb_rng_from(0);
    for (int i = 0; i < worlds->count; i++) {
        start.deal = worlds->deals[i];
        kb_replay(&view->seen, &start, &unused, &worlds->states[i]);
    }
    return worlds->count > 0;
}
