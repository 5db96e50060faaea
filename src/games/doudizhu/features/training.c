// How Dou Dizhu's nets are trained.
#include "interface/training.h"

#include "games/doudizhu/rules/state.h"

// The two-hand game has no deal of its own: these are hands of up to `most` cards.
static void deal_two_hands(kb_setup *setup, kb_rng *rng, int most) {
    uint8_t pack[KB_MAX_CARDS];
    int size = ddz_faces(DDZ_PACK, pack);
    int first = 3 + kb_rng_below(rng, most - 2);
    int both = first + 3 + kb_rng_below(rng, most - 2);
    kb_shuffle(rng, pack, size);
    for (int i = 0; i < size; i++)
        kb_deal_add(&setup->deal, i < both ? i >= first : KB_IN_SIGHT, pack[i], i >= both);
    *(ddz_facts *)setup->facts = (ddz_facts){.owner = KB_NOBODY, .stake = 1};
    setup->options.seats = 2;
    setup->options.open = true;
}

// Most games skip the bidding, since it hides the weak landlords that there is most to learn from.
static void vary(kb_setup *setup, kb_rng *rng) {
    ddz_options *options = (ddz_options *)setup->options.own;
    int draw = kb_rng_below(rng, 100);
    options->bidding = draw < 72 ? DDZ_BIDDING_OFF : draw < 88 ? DDZ_BIDDING_ON : DDZ_BIDDING_ROB;
    options->spring = kb_rng_below(rng, 4) < (options->bidding == DDZ_BIDDING_OFF ? 1 : 3);
    options->bans = kb_rng_below(rng, 25) ? 0 : kb_rng_below(rng, 16);
    if (draw < 2)
        deal_two_hands(setup, rng, DDZ_DEALT);
}

const kb_training kb_doudizhu_training = {
    .widths = {512, 96, 32},
    .explore = 0.06F,
    .minutes = 10,
    .vary = vary,
};
