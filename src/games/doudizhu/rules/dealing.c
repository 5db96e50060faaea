// Dealing, and dealing again what a seat cannot see.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/clumped.h"

#define DUEL_FIRST_CARD 8 // the 3s and 4s come before it

static int pack(const kb_options *options, uint8_t *faces) {
    int first = ddz_options_of(options)->duel ? DUEL_FIRST_CARD : 0, size = KB_MAX_CARDS - first;
    for (int card = 0; card < size; card++)
        faces[card] = (uint8_t)((first + card) / 4);
    faces[size - 1] = DDZ_RED_JOKER;
    return size;
}

void kb_ddz_set_landlord(kb_setup *setup, int landlord) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    bool duel = ddz_options_of(&setup->options)->duel;
    facts->landlord = facts->turn = (int8_t)landlord;
    facts->stake = duel ? DDZ_DUEL_STAKE : 1;
    facts->handicap = duel;
    facts->kitty = 0;
    for (int i = 0; i < DDZ_KITTY; i++) {
        int slot = setup->options.seats * DDZ_DEALT + i;
        setup->deal.place[slot] = (uint8_t)landlord;
        setup->deal.shown |= kb_bit(slot);
        facts->kitty += ddz_one(setup->deal.face[slot]);
    }
}

static ddz_ranks draw_wild(ddz_counts pack_cards, kb_rng *rng) {
    return kb_bit(kb_rng_member(ddz_at_least(pack_cards, 4), rng));
}

static void draw_facts(kb_setup *setup, kb_rng *rng) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    if (ddz_options_of(&setup->options)->wild && !facts->wild)
        facts->wild = draw_wild(ddz_pack_of(&setup->options), rng);
}

static void conceal_facts(kb_setup *setup, const kb_state *state) {
    ((ddz_facts *)setup->facts)->wild = ddz_of(state)->wild;
}

static bool check_facts(const kb_state *state, kb_error *error) {
    return !ddz_wild_is_missing(ddz_of(state)) ||
           kb_refuse(error, "the wild rank is not known: add \"wild RANK\" to the moves");
}

static void arrange(const kb_setup *setup, kb_deal *deal, uint64_t loose, kb_rng *rng) {
    if (ddz_options_of(&setup->options)->clumped)
        kb_ddz_clump_slots((const ddz_facts *)setup->facts, deal, loose, rng);
}

static bool needs_hands(const kb_options *options) {
    return options->seats != DDZ_SEATS && !ddz_options_of(options)->duel;
}

static bool deal_pack(kb_setup *setup, const uint8_t *faces, kb_rng *rng, kb_error *error) {
    const ddz_options *options = ddz_options_of(&setup->options);
    int seats = setup->options.seats, size = ddz_size(ddz_pack_of(&setup->options));
    if (needs_hands(&setup->options))
        return kb_refuse(error, "a puzzle for two is not dealt, and needs typed hands; the game "
                                "for two is the duel (hand1 and hand2, or duel=on)");
    kb_deal *deal = &setup->deal;
    *deal = (kb_deal){.size = (uint8_t)size};
    memcpy(deal->face, faces, (size_t)size);
    memset(deal->place, KB_OUT_UNSEEN, (size_t)size);
    for (int seat = 0; seat < seats; seat++)
        memset(deal->place + seat * DDZ_DEALT, seat, DDZ_DEALT);
    memset(deal->place + seats * DDZ_DEALT, KB_IN_KITTY, DDZ_KITTY);
    memset(setup->facts, 0, sizeof setup->facts);
    ddz_facts *facts = (ddz_facts *)setup->facts;
    facts->landlord = facts->owner = KB_NOBODY;
    arrange(setup, deal, kb_bit(size) - 1, rng);
    draw_facts(setup, rng);
    if (options->bidding == DDZ_BIDDING_OFF)
        kb_ddz_set_landlord(setup, 0);
    return true;
}

static bool deal_cards(kb_setup *setup, kb_rng *rng, kb_error *error) {
    uint8_t faces[KB_MAX_CARDS];
    kb_rng own = *rng; // stays in registers while bytes are stored
    kb_shuffle(&own, faces, pack(&setup->options, faces));
    *rng = own;
    return deal_pack(setup, faces, rng, error);
}

static bool shows_hand(kb_move move) {
    return move == DDZ_SHOW;
}

static int reveals(const kb_state *state, kb_move move, uint8_t *faces) {
    const ddz_state *s = ddz_of(state);
    return ddz_faces(ddz_without(ddz_cards_of(move), s->known[s->turn]), faces);
}

static int taker(const kb_state *state, const kb_deal *deal, int slot) {
    (void)deal;
    (void)slot;
    return ddz_of(state)->landlord;
}

static int hand(const kb_state *state, int seat, uint8_t *faces) {
    return ddz_faces(ddz_of(state)->hand[seat], faces);
}

// The first bidder moves on by one seat.
static void succeed(kb_setup *setup, const kb_setup *start, const kb_state *last) {
    (void)last;
    ddz_facts *facts = (ddz_facts *)setup->facts;
    const ddz_facts *before = (const ddz_facts *)start->facts;
    if (facts->landlord == KB_NOBODY && before->landlord == KB_NOBODY)
        facts->turn = (int8_t)((before->turn + 1) % setup->options.seats);
}

const kb_cards kb_doudizhu_cards = {
    .pack = pack,
    .deal = deal_cards,
    .deal_pack = deal_pack,
    .reveals = reveals,
    .taker = taker,
    .hand = hand,
    .needs_hands = needs_hands,
    .arrange = arrange,
    .shows_hand = shows_hand,
    .succeed = succeed,
};

// Cards to draw from, both counted and listed.
typedef struct {
    ddz_counts cards;
    int size;
    uint8_t faces[KB_MAX_CARDS + 4];
} card_pool;

KB_INLINE void fill_pool(card_pool *pool, ddz_counts cards) {
    int size = 0;
    // Writing four of each rank, and stepping by its count, needs no branch.
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        memset(pool->faces + size, rank, 4);
        size += ddz_count(cards, rank);
    }
    pool->cards = cards;
    pool->size = size;
}

// Draws as many cards as `like` has. The last pile just takes what is left.
KB_INLINE ddz_counts draw_like(ddz_counts like, card_pool *pool, kb_rng *rng) {
    int size = pool->size, keep = size - ddz_size(like);
    ddz_counts cards = keep ? 0 : pool->cards;
    while (keep && size > keep) {
        int index = kb_rng_below(rng, size);
        cards += ddz_one(pool->faces[index]);
        pool->faces[index] = pool->faces[--size];
    }
    pool->cards -= cards;
    pool->size = keep;
    return cards;
}

// Deals the hands their closed cards, and returns what is left of `all`.
static ddz_counts redeal_clumped(ddz_state *s, ddz_counts *closed, ddz_counts all, kb_rng *rng) {
    ddz_clumped_hand hands[DDZ_SEATS];
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        s->hand[seat] -= closed[seat];
        ddz_counts kitty = seat == s->landlord ? s->kitty : 0;
        hands[seat] = (ddz_clumped_hand){ddz_without(s->hand[seat] + s->played[seat], kitty),
                                         ddz_size(closed[seat]), 0};
        closed[seat] = 0;
    }
    all = kb_ddz_clump(hands, all, rng);
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        s->hand[seat] += hands[seat].drawn;
    return all;
}

static void redeal(kb_state *state, int viewer, kb_rng *rng) {
    ddz_state *s = (ddz_state *)state;
    ddz_counts closed[DDZ_SEATS], all = s->unseen + (ddz_in_bidding(s) ? s->kitty : 0);
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        closed[seat] = seat == viewer ? 0 : s->hand[seat] - s->known[seat];
        all += closed[seat];
    }
    if (s->clumped)
        all = redeal_clumped(s, closed, all, rng);
    if (s->has_wild && ddz_in_bidding(s))
        s->undrawn_wild = draw_wild(s->pack, rng);
    card_pool pool;
    fill_pool(&pool, all);
    kb_rng own = *rng;
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        s->hand[seat] += draw_like(closed[seat], &pool, &own) - closed[seat];
    s->unseen = draw_like(s->unseen, &pool, &own);
    if (ddz_in_bidding(s))
        s->kitty = draw_like(s->kitty, &pool, &own);
    s->missed = 0;
    *rng = own;
}

const kb_hidden kb_doudizhu_hidden = {
    .redeal = redeal,
    .conceal_facts = conceal_facts,
    .draw_facts = draw_facts,
    .check_facts = check_facts,
};
