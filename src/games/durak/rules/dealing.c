// Dealing, and what a seat cannot see.
#include "games/durak/parts.h"
#include "games/durak/rules/state.h"

static int pack(const kb_options *options, uint8_t *faces) {
    return durak_list(durak_pack(durak_pack_size(options)), faces);
}

#define MISDEAL_SUIT 5 // cards of one suit in a hand

static bool is_misdeal(const uint8_t *faces, int seats) {
    int counts[KB_MAX_SEATS][DURAK_SUITS] = {0};
    for (int i = 0; i < DURAK_HAND * seats; i++)
        if (++counts[i / DURAK_HAND][durak_suit(faces[i])] == MISDEAL_SUIT)
            return true;
    return false;
}

static void deal_faces(kb_setup *setup, uint8_t *faces, int size, kb_rng *rng) {
    int seats = setup->options.seats;
    while (durak_options_of(&setup->options)->redeal && is_misdeal(faces, seats))
        kb_shuffle(rng, faces, size);
    int trump = durak_suit(faces[size - 1]);
    int leader = kb_rng_below(rng, seats), lowest_trump = DURAK_FACES;
    setup->deal = (kb_deal){0};
    for (int i = 0; i < size; i++) {
        int place = i < DURAK_HAND * seats ? i / DURAK_HAND : KB_IN_DECK;
        kb_deal_add(&setup->deal, place, faces[i], i == size - 1);
        if (place != KB_IN_DECK && durak_suit(faces[i]) == trump && faces[i] < lowest_trump) {
            lowest_trump = faces[i];
            leader = place;
        }
    }
    memset(setup->facts, 0, sizeof setup->facts);
    durak_facts *facts = (durak_facts *)setup->facts;
    facts->trump = (uint8_t)trump;
    facts->leader = facts->turn = (uint8_t)leader;
}

static bool deal(kb_setup *setup, kb_rng *rng, kb_error *error) {
    (void)error;
    uint8_t faces[DURAK_FACES];
    int size = pack(&setup->options, faces);
    kb_shuffle(rng, faces, size);
    deal_faces(setup, faces, size, rng);
    return true;
}

static bool deal_pack(kb_setup *setup, const uint8_t *faces, kb_rng *rng, kb_error *error) {
    (void)error;
    uint8_t own[DURAK_FACES];
    int size = durak_pack_size(&setup->options);
    memcpy(own, faces, (size_t)size);
    deal_faces(setup, own, size, rng);
    return true;
}

// After a draw the lowest trump leads. Of a team that lost, the durak is the last defender if he
// was left with cards, and else the next such player.
static void succeed(kb_setup *setup, const kb_setup *start, const kb_state *last) {
    (void)start;
    const durak_state *s = durak_of(last);
    int next_lead = durak_options_of(&setup->options)->next_lead;
    if (next_lead == DURAK_LEAD_TRUMP || s->turn != KB_NOBODY || durak_has_rivals(s, s->in))
        return;
    int durak = s->in >> s->defender & 1 ? s->defender : durak_next(s, s->defender);
    int steps = next_lead == DURAK_LEAD_AFTER ? 1 : s->seats - 1;
    durak_facts *facts = (durak_facts *)setup->facts;
    facts->leader = facts->turn = (uint8_t)((durak + steps) % s->seats);
}

static int reveals(const kb_state *state, kb_move move, uint8_t *faces) {
    return durak_list(durak_move_needs(move) & ~durak_of(state)->known, faces);
}

static int taker(const kb_state *state, const kb_deal *dealt, int slot) {
    const durak_state *s = durak_of(state);
    for (int seat = 0; seat < s->seats; seat++)
        if (s->hand[seat] >> dealt->face[slot] & 1)
            return seat;
    return KB_NOBODY;
}

static int hand(const kb_state *state, int seat, uint8_t *faces) {
    return durak_list(durak_of(state)->hand[seat], faces);
}

const kb_cards kb_durak_cards = {
    .pack = pack,
    .deal = deal,
    .deal_pack = deal_pack,
    .reveals = reveals,
    .taker = taker,
    .hand = hand,
    .succeed = succeed,
};

// Lists the cards in a random order; returns how many.
KB_INLINE int list_shuffled(uint64_t cards, kb_rng *rng, uint8_t *faces) {
    kb_rng own = *rng; // out of reach of the stores below, so it stays in registers
    int count = 0;
    for (; cards; count++) {
        int other = kb_rng_below(&own, count + 1);
        faces[count] = faces[other];
        faces[other] = (uint8_t)kb_pop_lowest(&cards);
    }
    *rng = own;
    return count;
}

static void redeal(kb_state *state, int seat, kb_rng *rng) {
    durak_state *s = (durak_state *)state;
    uint64_t pool = durak_unseen(s, seat), last_card = 0;
    // A face-up card that was never named is still a trump, in the deck or in its drawer's hand.
    if (s->deck_count ? !s->trump_named : s->trump_drawer != KB_NOBODY && s->trump_drawer != seat) {
        uint64_t trumps = pool & durak_trumps(s);
        last_card = kb_bit(kb_nth(trumps, kb_rng_below(rng, kb_popcount(trumps))));
        pool ^= last_card;
        if (s->deck_count)
            s->deck[0] = (uint8_t)kb_lowest(last_card);
    }
    uint8_t faces[DURAK_FACES] = {0};
    int count = list_shuffled(pool, rng, faces);
    for (int other = 0; other < s->seats; other++) {
        if (other == seat)
            continue;
        uint64_t cards = (s->hand[other] & s->known) | (other == s->trump_drawer ? last_card : 0);
        for (int left = kb_popcount(s->hand[other]) - kb_popcount(cards); left > 0; left--)
            cards |= kb_bit(faces[--count]);
        s->hand[other] = cards;
    }
    if (s->deck_count) {
        count -= s->deck_count - 1;
        memcpy(s->deck + 1, faces + count, s->deck_count - 1U);
    }
    for (s->lost = 0; count > 0;)
        s->lost |= kb_bit(faces[--count]);
}

const kb_hidden kb_durak_hidden = {.redeal = redeal};
