// Dealing, and dealing again what a seat cannot see.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/state.h"

#define FIRST_KITTY_SLOT (DDZ_SEATS * DDZ_DEALT)

static int pack(const kb_options *options, uint8_t *faces) {
    (void)options;
    for (int card = 0; card < KB_MAX_CARDS; card++)
        faces[card] = (uint8_t)(card / 4);
    faces[KB_MAX_CARDS - 1] = DDZ_RED_JOKER;
    return KB_MAX_CARDS;
}

void kb_ddz_set_landlord(kb_setup *setup, int landlord) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    facts->landlord = facts->turn = (int8_t)landlord;
    facts->stake = 1;
    facts->kitty = 0;
    for (int slot = FIRST_KITTY_SLOT; slot < KB_MAX_CARDS; slot++) {
        setup->deal.place[slot] = (uint8_t)landlord;
        setup->deal.shown |= kb_bit(slot);
        facts->kitty += ddz_one(setup->deal.face[slot]);
    }
}

static bool deal_pack(kb_setup *setup, const uint8_t *faces, kb_rng *rng, kb_error *error) {
    (void)rng;
    if (setup->options.seats != DDZ_SEATS)
        return kb_refuse(error, "a game for two needs typed hands: hand1 and hand2");
    kb_deal *deal = &setup->deal;
    *deal = (kb_deal){.size = KB_MAX_CARDS};
    memcpy(deal->face, faces, KB_MAX_CARDS);
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        memset(deal->place + seat * DDZ_DEALT, seat, DDZ_DEALT);
    memset(deal->place + FIRST_KITTY_SLOT, KB_IN_KITTY, DDZ_KITTY);
    memset(setup->facts, 0, sizeof setup->facts);
    ddz_facts *facts = (ddz_facts *)setup->facts;
    facts->landlord = facts->owner = KB_NOBODY;
    if (ddz_options_of(&setup->options)->bidding == DDZ_BIDDING_OFF)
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

const kb_cards kb_doudizhu_cards = {
    .pack = pack,
    .deal = deal_cards,
    .deal_pack = deal_pack,
    .reveals = reveals,
    .taker = taker,
    .hand = hand,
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

static void redeal(kb_state *state, int viewer, kb_rng *rng) {
    ddz_state *s = (ddz_state *)state;
    ddz_counts closed[DDZ_SEATS], all = s->unseen + (ddz_in_bidding(s) ? s->kitty : 0);
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        closed[seat] = seat == viewer ? 0 : s->hand[seat] - s->known[seat];
        all += closed[seat];
    }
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

const kb_hidden kb_doudizhu_hidden = {.redeal = redeal};
