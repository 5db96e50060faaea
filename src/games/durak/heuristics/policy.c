// `rules`: a hand-written player. It prices each card that it could play, and plays the cheapest
// unless that costs more than it is worth. It reads its own hand and public facts, nothing else.
#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"
#include <limits.h>

// A plain ace costs 0, and each rank below it this much less.
#define RANK_PRICE 10
#define SHORT_DECK 8 // cards

typedef enum {
    TRUMP,
    // Added to the price of a lead.
    LEAD_TWIN,        // for each other plain card of its rank in the hand
    LEAD_SUIT,        // for each card of its suit in the hand
    LEAD_BEATER,      // for each higher card of its suit that the defender may hold
    LEAD_SURE_BEATER, // if he is known to hold one
    LEAD_UNBEATABLE,  // if he cannot cover it at all
    LEAD_SURE_TWIN,   // if he is known to hold its rank
    LEAD_OUT,         // if he cannot cover it, and the rest of the hand is of one rank
    // Added to the price of a defence.
    COVER_TWIN,        // for each other plain card of its rank in the hand
    COVER_UNSEEN_TWIN, // for each unseen card that it lets the attackers throw in
    COVER_SURE_TWIN,   // for each such card that they are known to hold
    COVER_UNBEATABLE,  // if one of those could not be covered
    TRANSFER,
    SHOW,
    SHOW_IN_DUEL, // in its place with two players left, where the attack only comes back
    // Taking is the price to beat for a defence.
    TAKE,
    TAKE_CARD,  // for each card on the table
    TAKE_TRUMP, // for each trump among them
    // Stopping is the price to beat for a throw-in.
    STOP,
    STOP_TAKING, // in its place, if the defender is taking
    THROW_UNBEATABLE,
    PRICES
} price;

// With a long deck, a short one and none.
static const int prices[PRICES][3] = {
    [TRUMP] = {220, 210, 140},
    [LEAD_TWIN] = {-5, -5, -45},
    [LEAD_SUIT] = {-10, 0, 5},
    [LEAD_BEATER] = {-10, 5, 5},
    [LEAD_SURE_BEATER] = {65, 90, 50},
    [LEAD_UNBEATABLE] = {0, 60, -35},
    [LEAD_SURE_TWIN] = {0, 0, 75},
    [LEAD_OUT] = {0, 0, -240},
    [COVER_TWIN] = {15, 20, 35},
    [COVER_UNSEEN_TWIN] = {25, 30, 35},
    [COVER_SURE_TWIN] = {40, 100, 140},
    [COVER_UNBEATABLE] = {0, 40, 75},
    [TRANSFER] = {20, 70, 85},
    [SHOW] = {10, 10, 10},
    [SHOW_IN_DUEL] = {60, 160, 160},
    [TAKE] = {130, 210, 300},
    [TAKE_CARD] = {15, 30, 25},
    [TAKE_TRUMP] = {-120, -110, -60},
    [STOP] = {15, 15, 170},
    [STOP_TAKING] = {-20, 5, 15},
    [THROW_UNBEATABLE] = {0, -40, -90},
};

static int cost(const durak_state *s, price item) {
    return prices[item][(s->deck_count <= SHORT_DECK) + !s->deck_count];
}

typedef struct {
    kb_move move;
    int price;
} offer;

static void consider(offer *best, kb_move move, int asked) {
    if (asked < best->price)
        *best = (offer){move, asked};
}

static int card_price(const durak_state *s, int face) {
    return RANK_PRICE * (durak_rank(face) - DURAK_ACE) +
           cost(s, TRUMP) * (durak_suit(face) == s->trump);
}

// The cards that the mover knows another seat to hold.
static uint64_t surely_held(const durak_state *s, int seat) {
    uint64_t unseen = durak_unseen(s, s->turn), known = s->hand[seat] & s->known;
    bool holds_the_rest = kb_popcount(s->hand[seat] & ~known) == kb_popcount(unseen);
    return known | (holds_the_rest ? unseen : 0);
}

// The cards that the defender may hold, for all that the mover knows.
static uint64_t maybe_held(const durak_state *s) {
    uint64_t hand = s->hand[s->defender];
    return (hand & s->known) | (hand & ~s->known ? durak_unseen(s, s->turn) : 0);
}

// The other plain cards of the same rank in the mover's hand.
static int twins(const durak_state *s, int face) {
    return kb_popcount(s->hand[s->turn] & durak_rank_cards(durak_rank(face)) & ~durak_trumps(s) &
                       ~kb_bit(face));
}

static int lead_price(const durak_state *s, int face) {
    uint64_t hand = s->hand[s->turn], suit = durak_suit_cards(durak_suit(face));
    uint64_t sure = surely_held(s, s->defender);
    uint64_t beaters = durak_beaters(face, s->trump) & maybe_held(s);
    uint64_t rank = durak_rank_cards(durak_rank(face));
    return card_price(s, face) + cost(s, LEAD_TWIN) * (s->room > 1 ? twins(s, face) : 0) +
           cost(s, LEAD_SUIT) * kb_popcount(hand & suit) +
           cost(s, LEAD_BEATER) * kb_popcount(beaters & suit) +
           cost(s, LEAD_SURE_BEATER) * !!(sure & beaters & suit) +
           cost(s, LEAD_UNBEATABLE) * !beaters + cost(s, LEAD_SURE_TWIN) * !!(sure & rank) +
           cost(s, LEAD_OUT) * (!beaters && durak_one_rank(hand & ~rank));
}

// One card at a time keeps the choice of what follows, but a last pair goes down whole.
static kb_move lead(const durak_state *s) {
    uint64_t hand = s->hand[s->turn];
    if (!s->deck_count && kb_popcount(hand) <= s->room && durak_one_rank(hand))
        return durak_move(DURAK_ATTACK, hand);
    offer best = {0, INT_MAX};
    while (hand) {
        int face = kb_pop_lowest(&hand);
        consider(&best, durak_card_move(DURAK_ATTACK, face), lead_price(s, face));
    }
    return best.move;
}

// Whether `hand` covers all of `open`. The cheapest cover for each in turn, lowest first, never
// fails needlessly: a higher card of a suit beats all that a lower one does.
static bool covers_all(uint64_t hand, uint64_t open, int trump) {
    while (open) {
        uint64_t covers = hand & durak_beaters(kb_pop_lowest(&open), trump);
        if (!covers)
            return false;
        hand ^= kb_bit(durak_cheapest(covers, trump));
    }
    return true;
}

// The cards that the defender knows his opponents to hold.
static uint64_t known_to_attackers(const durak_state *s) {
    uint64_t cards = s->known;
    for (uint64_t side = durak_side(s, s->defender); side;)
        cards &= ~s->hand[kb_pop_lowest(&side)];
    return cards;
}

// Whether the attackers are going out, so that there is nothing left to save cards for.
static bool is_last_chance(const durak_state *s) {
    return !s->deck_count && !(durak_holders(s) & durak_side(s, s->leader));
}

static int cover_price(const durak_state *s, int face) {
    uint64_t invited =
        s->room ? durak_rank_cards(durak_rank(face)) & ~durak_same_ranks(s->table) : 0;
    uint64_t sure = invited & (known_to_attackers(s) | surely_held(s, s->leader));
    return card_price(s, face) + cost(s, COVER_TWIN) * twins(s, face) +
           cost(s, COVER_UNSEEN_TWIN) * kb_popcount(invited & durak_unseen(s, s->turn) & ~sure) +
           cost(s, COVER_SURE_TWIN) * kb_popcount(sure) +
           cost(s, COVER_UNBEATABLE) * !covers_all(s->hand[s->turn] ^ kb_bit(face), sure, s->trump);
}

static kb_move defend(const durak_state *s) {
    uint64_t hand = s->hand[s->turn];
    offer best = {DURAK_TAKE_MOVE,
                  cost(s, TAKE) + cost(s, TAKE_CARD) * kb_popcount(s->table) +
                      cost(s, TAKE_TRUMP) * kb_popcount(s->table & durak_trumps(s))};
    if (is_last_chance(s))
        best.price = INT_MAX;
    int target = kb_highest(s->open);
    for (uint64_t covers = hand & durak_beaters(target, s->trump); covers;) {
        int face = kb_pop_lowest(&covers);
        if (covers_all(hand ^ kb_bit(face), s->open ^ kb_bit(target), s->trump))
            consider(&best, durak_cover_move(target, face), cover_price(s, face));
    }
    uint64_t matching = durak_transfer_room(s) > 0 ? hand & durak_same_ranks(s->open) : 0;
    if (matching) {
        int face = durak_cheapest(matching, s->trump);
        consider(&best, durak_card_move(DURAK_TRANSFER, face),
                 card_price(s, face) + cost(s, TRANSFER));
    }
    uint64_t showable = hand & durak_showable(s);
    if (showable && (s->deck_count || hand != matching)) // last cards are better played
        consider(&best, durak_show_move(kb_lowest(showable)),
                 cost(s, kb_popcount(s->in) == 2 ? SHOW_IN_DUEL : SHOW));
    return best.move;
}

static kb_move throw_in(const durak_state *s) {
    uint64_t cards = durak_throws(s);
    bool going_out = !s->deck_count && cards == s->hand[s->turn] && kb_popcount(cards) <= s->room;
    offer best = {DURAK_DONE_MOVE, going_out ? INT_MAX : cost(s, s->taking ? STOP_TAKING : STOP)};
    while (cards) {
        int face = kb_pop_lowest(&cards);
        bool unbeatable = !s->taking && !(durak_beaters(face, s->trump) & maybe_held(s));
        consider(&best, durak_card_move(DURAK_ATTACK, face),
                 card_price(s, face) + cost(s, THROW_UNBEATABLE) * unbeatable);
    }
    return best.move;
}

kb_move kb_durak_choose(const kb_state *state, kb_rng *rng) {
    (void)rng;
    const durak_state *s = durak_of(state);
    if (!s->table)
        return lead(s);
    return durak_defending(s) ? defend(s) : throw_in(s);
}
