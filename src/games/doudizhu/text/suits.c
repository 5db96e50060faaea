// Suits for an app to draw, though the rules know only ranks. The key shuffles the suits of each
// rank, and they are given out in that order. Whichever places in a shuffle a viewer is shown, the
// suits there are equally random, so they tell nothing of the cards that got the others.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/describe.h"

#define SUITS 4
#define SUITED_RANKS DDZ_BLACK_JOKER

// The cards of a seat or the kitty. Those of a rank are in the order in which they are played.
typedef struct {
    ddz_counts cards;
    uint8_t suits[SUITED_RANKS][SUITS];
} pile;

// `pack->cards` counts those that have been given out.
static void shuffle_suits(pile *pack, const char *key) {
    for (int rank = 0; rank < SUITED_RANKS; rank++) {
        // Each rank hashes the whole key: one seed for all would be short enough to search.
        uint64_t seed = (uint64_t)rank;
        for (const char *at = key; *at; at++)
            seed = kb_mix(kb_mix(seed) + (uint8_t)*at);
        kb_rng rng = kb_rng_from(seed);
        memcpy(pack->suits[rank], "SHDC", SUITS);
        kb_shuffle(&rng, pack->suits[rank], SUITS);
    }
}

// Gives suits to those of `cards` that the pile does not have yet.
static void fill(pile *to, ddz_counts cards, pile *pack) {
    ddz_counts missing = ddz_without(cards & ~DDZ_JOKERS, to->cards);
    for (; missing; missing -= ddz_one(ddz_lowest(missing))) {
        int rank = ddz_lowest(missing), next = ddz_count(pack->cards, rank);
        to->suits[rank][ddz_count(to->cards, rank)] = pack->suits[rank][next];
        to->cards += ddz_one(rank);
        pack->cards += ddz_one(rank);
    }
}

// The landlord plays the kitty's card of a rank first, or all would see that he has another.
static void take_kitty(pile *hand, const pile *kitty) {
    for (int rank = 0; rank < SUITED_RANKS; rank++) {
        size_t taken = (size_t)ddz_count(kitty->cards, rank);
        memmove(hand->suits[rank] + taken, hand->suits[rank], SUITS - taken);
        memcpy(hand->suits[rank], kitty->suits[rank], taken);
    }
    hand->cards += kitty->cards;
}

static ddz_counts named_in(const kb_deal *deal, int place) {
    ddz_counts cards = 0;
    for (uint64_t slots = kb_deal_slots(deal, place) & ~kb_deal_unseen(deal); slots;)
        cards += ddz_one(deal->face[kb_pop_lowest(&slots)]);
    return cards;
}

// The named cards come first, and each `?` when it is played, so no move changes an earlier suit.
static void deal_suits(const kb_suits_query *query, pile *hands, pile *kitty, pile *pack) {
    int landlord = ddz_of(query->state)->landlord;
    kb_state state;
    const ddz_state *s = ddz_of(&state);
    kb_doudizhu_rules.begin(query->start, &state);
    for (int seat = 0; seat < s->seats; seat++)
        fill(&hands[seat], s->played[seat] + named_in(query->named, seat), pack);
    fill(kitty, named_in(query->named, KB_IN_KITTY), pack);
    if (landlord != KB_NOBODY)
        take_kitty(&hands[landlord], kitty);
    for (int i = 0; i < query->count; i++) {
        int seat = (uint8_t)s->turn;
        ddz_apply(&state, query->moves[i]);
        fill(&hands[seat], s->played[seat], pack);
    }
}

static json_t *pile_json(const pile *from, ddz_counts shown) {
    char text[2 * KB_MAX_CARDS], *end = text;
    for (int rank = 0; rank < SUITED_RANKS; rank++)
        for (int i = 0; i < kb_min(ddz_count(shown, rank), ddz_count(from->cards, rank)); i++) {
            *end++ = "3456789TJQKA2"[rank];
            *end++ = (char)from->suits[rank][i];
        }
    return json_stringn(text, (size_t)(end - text));
}

static json_t *kitty_json(const ddz_state *s, const pile *hands, const pile *kitty) {
    if (ddz_in_bidding(s))
        return pile_json(kitty, ddz_visible_kitty(s));
    // A position may have some of it under `discard`. Those must not take a hidden card's suit.
    ddz_counts gone = ddz_without(s->kitty, s->played[s->landlord] + s->known[s->landlord]);
    return pile_json(&hands[s->landlord], s->kitty - gone);
}

json_t *kb_ddz_suits(const kb_suits_query *query) {
    const ddz_state *s = ddz_of(query->state);
    pile pack = {0}, kitty = {0}, hands[DDZ_SEATS] = {0};
    shuffle_suits(&pack, query->key);
    deal_suits(query, hands, &kitty, &pack);
    json_t *seats = json_array();
    for (int seat = 0; seat < s->seats; seat++) {
        int viewer = query->open_hands >> seat & 1 ? seat : KB_NOBODY;
        ddz_counts shown = s->played[seat] + ddz_visible_hand(s, seat, viewer);
        fill(&hands[seat], shown, &pack); // a `?` may have been worked out
        json_array_append_new(seats, pile_json(&hands[seat], shown));
    }
    return json_pack("{so so}", "seats", seats, "kitty", kitty_json(s, hands, &kitty));
}
