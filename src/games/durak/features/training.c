// How Durak's nets are trained.
#include "interface/training.h"

#include "games/durak/rules/state.h"

// The usual games for two have nets of their own, so few games here are for two.
static void vary(kb_setup *setup, kb_rng *rng) {
    static const int seats[] = {2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6};
    static const int packs[] = {0, 1, 1, 1, 1, 1, 1, 2};
    kb_options *chosen = &setup->options;
    durak_options *own = (durak_options *)chosen->own;
    chosen->seats = seats[kb_rng_below(rng, KB_COUNT(seats))];
    own->pack = kb_max(packs[kb_rng_below(rng, KB_COUNT(packs))], chosen->seats > 4);
    own->teams = chosen->seats >= 4 && chosen->seats % 2 == 0 && kb_rng_below(rng, 2);
    bool transfers = kb_rng_below(rng, 4) < (chosen->seats == 2 ? 3 : 1);
    own->transfer = transfers ? 1 + !kb_rng_below(rng, 4) : DURAK_TRANSFER_OFF;
    own->limit = kb_rng_below(rng, 12) ? DURAK_HAND : 1 + kb_rng_below(rng, 9);
    own->first_limit = kb_rng_below(rng, 8) ? DURAK_HAND - 1 : 1 + kb_rng_below(rng, DURAK_HAND);
    own->throwing = kb_rng_below(rng, 4) ? DURAK_THROW_ALL : 1 + !kb_rng_below(rng, 3);
    own->simple = chosen->seats == 2 && !kb_rng_below(rng, 20);
    own->show = transfers && !own->simple && !kb_rng_below(rng, 4);
    own->draws = kb_rng_below(rng, 6) > 0;
    own->free_order = !kb_rng_below(rng, 3);
}

const kb_training kb_durak_training = {
    .widths = {256, 64, 32},
    .explore = 0.06F,
    .minutes = 10,
    .vary = vary,
};
