// How Dou Dizhu's nets are trained.
#include "interface/training.h"

#include "games/doudizhu/features/variants.h"
#include "interface/hidden.h"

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

static bool in_percent(kb_rng *rng, int share) {
    return kb_rng_below(rng, 100) < share;
}

// Most games skip the bidding, since it hides the weak landlords that there is most to learn from.
static void vary_bidding(ddz_options *options, kb_rng *rng) {
    static const int methods[] = {DDZ_BIDDING_ON, DDZ_BIDDING_ON, DDZ_BIDDING_ONCE, DDZ_BIDDING_ROB,
                                  DDZ_BIDDING_ROB};
    bool off = in_percent(rng, 60);
    options->bidding = off ? DDZ_BIDDING_OFF : methods[kb_rng_below(rng, KB_COUNT(methods))];
    options->first_if_all_pass = !off && in_percent(rng, 15);
    options->spring = in_percent(rng, off ? 25 : 75);
}

static void vary_factors(ddz_options *options, kb_rng *rng) {
    bool doubling = in_percent(rng, options->bidding == DDZ_BIDDING_OFF ? 15 : 55);
    options->doubling = doubling ? DDZ_DOUBLE_ON + kb_rng_below(rng, 3) : DDZ_DOUBLE_OFF;
    options->show = in_percent(rng, doubling ? 35 : 5);
    options->cap = in_percent(rng, 5) ? 4 << kb_rng_below(rng, 5) : 0;
}

static void vary_cards(kb_options *chosen, kb_rng *rng) {
    ddz_options *options = (ddz_options *)chosen->own;
    int mode = kb_rng_below(rng, 3);
    options->wild = mode == 0 || in_percent(rng, 5);
    options->clumped = mode == 1 || in_percent(rng, 5);
    options->duel = mode == 2;
    options->bidding = options->duel ? DDZ_BIDDING_ON : options->bidding;
    chosen->seats = options->duel ? 2 : DDZ_SEATS;
}

// Only a record's key lays a hand open at the deal.
static void deal_shown_hand(kb_setup *setup, kb_rng *rng) {
    int seat = kb_rng_below(rng, setup->options.seats);
    if (!setup->game->cards->deal(setup, rng, &(kb_error){0}))
        return;
    setup->deal.shown |= kb_deal_slots(&setup->deal, seat);
    ((ddz_facts *)setup->facts)->shown[seat] = DDZ_TOP_SHOW_FACTOR;
}

// The games that change the cards have a net of their own, and so are drawn only from one of them.
static void vary(kb_setup *setup, kb_rng *rng) {
    ddz_options *options = (ddz_options *)setup->options.own;
    bool changes_cards = ddz_changes_cards(options);
    options->bans = in_percent(rng, 4) ? kb_rng_below(rng, 16) : 0;
    if (!changes_cards && in_percent(rng, 2)) {
        options->doubling = options->show = 0;
        deal_two_hands(setup, rng, DDZ_DEALT);
        return;
    }
    vary_bidding(options, rng);
    if (changes_cards)
        vary_cards(&setup->options, rng);
    vary_factors(options, rng);
    if (options->show && in_percent(rng, 15))
        deal_shown_hand(setup, rng);
}

const kb_training kb_doudizhu_training = {
    .widths = {512, 96, 32},
    .explore = 0.06F,
    .minutes = 10,
    .vary = vary,
};
