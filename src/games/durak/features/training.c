// How Durak's nets are trained.
#include "interface/training.h"

#include "games/durak/rules/state.h"

#define MIDDLE_RANK 8 // the ten

// So as to learn them sooner, a run for three or more, each for himself, keeps to such games, and
// one for teams favours teams. The usual games for two have nets of their own, so few are for two.
static void vary_seats(kb_options *chosen, kb_rng *rng) {
    static const int seats[] = {2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6};
    durak_options *own = (durak_options *)chosen->own;
    bool many = durak_is_free_for_all(chosen);
    do
        chosen->seats = seats[kb_rng_below(rng, KB_COUNT(seats))];
    while (many && chosen->seats == 2);
    bool pairs = !many && chosen->seats >= 4 && chosen->seats % 2 == 0;
    own->teams = pairs && kb_rng_below(rng, own->teams ? 8 : 2);
}

static void vary(kb_setup *setup, kb_rng *rng) {
    static const int packs[] = {0, 1, 1, 1, 1, 1, 1, 2};
    kb_options *chosen = &setup->options;
    durak_options *own = (durak_options *)chosen->own;
    // Teams have no net of their own, and a pair's play is slow to learn from a mix of games.
    if (own->teams && kb_rng_below(rng, 5) < 2)
        return;
    vary_seats(chosen, rng);
    own->pack = kb_max(packs[kb_rng_below(rng, KB_COUNT(packs))], chosen->seats > 4);
    bool transfers = kb_rng_below(rng, 4) < (chosen->seats == 2 ? 2 : 1);
    own->transfer = transfers ? 1 + !kb_rng_below(rng, 4) : DURAK_TRANSFER_OFF;
    own->limit = kb_rng_below(rng, 12) ? DURAK_HAND : 1 + kb_rng_below(rng, 9);
    own->first_limit = kb_rng_below(rng, 8) ? DURAK_HAND - 1 : 1 + kb_rng_below(rng, DURAK_HAND);
    own->throwing = kb_rng_below(rng, 4) ? DURAK_THROW_ALL : 1 + !kb_rng_below(rng, 3);
    // The simple game is the least like the others, and is forgotten if it is rare.
    own->simple = chosen->seats == 2 && !kb_rng_below(rng, 3);
    own->show = transfers && !own->simple && !kb_rng_below(rng, 4);
    own->draws = kb_rng_below(rng, 6) > 0;
    own->free_order = !kb_rng_below(rng, 3);
}

// Adds `weight` times the traits of `cards`, for a hand that is to draw them beside `others`.
static void add_traits(const durak_state *s, uint64_t cards, uint64_t hand, uint64_t others,
                       float weight, float *traits) {
    uint64_t pairs = durak_same_ranks(hand), shared = durak_same_ranks(others);
    for (; cards; cards &= cards - 1) {
        int face = kb_lowest(cards);
        float height = (float)(durak_rank(face) - MIDDLE_RANK) / 4;
        bool trump = durak_suit(face) == s->trump;
        traits[0] += weight * (float)trump * 2;
        traits[1] += weight * (trump ? height : 0);
        traits[2] += weight * (trump ? 0 : height);
        traits[3] += weight * (trump ? 0 : height * height);
        traits[4] += weight * (float)(!trump && pairs >> face & 1);
        traits[5] += weight * (float)(!trump && shared >> face & 1);
    }
}

static void note_draws(const kb_state *before, const kb_state *after, kb_surprises *surprises) {
    const durak_state *s = durak_of(before), *next = durak_of(after);
    uint64_t hidden = 0, held = 0;
    if (next->deck_count == s->deck_count)
        return;
    for (int i = 1; i < s->deck_count; i++)
        hidden |= kb_bit(s->deck[i]);
    for (int seat = 0; seat < s->seats; seat++)
        held |= next->hand[seat] & ~hidden;
    for (int seat = 0; seat < s->seats; seat++) {
        uint64_t drawn = next->hand[seat] & hidden, hand = next->hand[seat] & ~hidden;
        if (!drawn)
            continue;
        float share = (float)kb_popcount(drawn) / (float)kb_popcount(hidden);
        add_traits(s, drawn, hand, held & ~hand, 1, surprises->of[seat]);
        add_traits(s, hidden, hand, held & ~hand, -share, surprises->of[seat]);
    }
}

const kb_training kb_durak_training = {
    .widths = {256, 64, 32},
    .explore = 0.06F,
    .minutes = 10,
    .vary = vary,
    .note_draws = note_draws,
};
