// The order in which the solver tries Durak's moves. A move's cost is a weighted sum of features.
// The weights were tuned by SPSA for the fewest nodes on the endgames of `net` against itself, with
// and without transfers. They change no value, and they make sense only together.
#include "games/durak/heuristics/solving_parts.h"
#include <limits.h>

// What the mover is doing. He adds cards to a table that the defender is taking.
typedef enum { LEADING, THROWING, ADDING, COVERING, TRANSFERRING, ROLES } role;

// Of the card played. Plain cards are not trumps, and "his" are the opponent's.
enum {
    TRUMP,
    TRUMP_BY_HELD, // for a trump: the cards in the mover's hand,
    TRUMP_BY_OWN,  // the trumps there,
    TRUMP_BY_HIS,  // the opponent's trumps,
    TRUMP_BY_DECK, // and whether there is a deck
    LOWER_RANKS,   // cards of lower rank in both hands
    OWN_LOWER,     // cards of its suit
    OWN_HIGHER,
    HIS_LOWER,
    HIS_HIGHER,
    UNGUARDED, // his lower cards of its suit that no other card of that suit beats
    UNBEATEN,
    NEEDS_TRUMP,
    COVER_OPENS, // some cover of it lets the mover throw in
    OWN_PLAIN_OF_RANK,
    OWN_TRUMP_OF_RANK,
    HIS_OF_RANK,     // but none for a cover whose rank is on the table already
    HIS_HARD_THROWS, // those of them that the mover cannot beat in suit
    ONE_PLAIN_RANK_LEFT,
    ONE_RANK_LEFT,
    MORE_CARDS, // played with it
    CARD_FEATURES
};

// Of the position, for `done` and `take`.
enum {
    PASS,
    DECK,
    TRANSFERS,
    TABLE_CARDS,
    OWN_CARDS,
    HIS_CARDS,
    OWN_TRUMPS,
    HIS_TRUMPS,
    OWN_PLAIN_RANKS,
    OWN_MASTERS, // plain cards that the other cannot beat in suit
    HIS_MASTERS,
    OWN_THROWS, // cards with a rank that is on the table
    HIS_THROWS,
    PASS_FEATURES
};

static const int card_weights[CARD_FEATURES][ROLES] = {
    [TRUMP] = {87, 80, 129, 107, 101},
    [TRUMP_BY_HELD] = {26, 16, 30, -4, -13},
    [TRUMP_BY_OWN] = {20, 42, 3, -16, 29},
    [TRUMP_BY_HIS] = {50, 0, -28, 35, 8},
    [TRUMP_BY_DECK] = {-33, -28, 117, 46, 153},
    [LOWER_RANKS] = {9, -2, 1, -5, 15},
    [OWN_LOWER] = {74, 111, 142, 18, 15},
    [OWN_HIGHER] = {-7, -117, -195, -42, 9},
    [HIS_LOWER] = {9, 46, 99, 46, 13},
    [HIS_HIGHER] = {20, -4, 37, 0, 11},
    [UNGUARDED] = {22, 17, -10, -23, 0},
    [UNBEATEN] = {-6, 46, 131, 0, 106},
    [NEEDS_TRUMP] = {-47, 115, 53, 0, -10},
    [COVER_OPENS] = {-10, -56, 0, 0, 25},
    [OWN_PLAIN_OF_RANK] = {43, -109, 10, 30, 87},
    [OWN_TRUMP_OF_RANK] = {126, -125, 15, -165, -72},
    [HIS_OF_RANK] = {19, -23, -16, 145, -4},
    [HIS_HARD_THROWS] = {0, 0, 0, 57, 0},
    [ONE_PLAIN_RANK_LEFT] = {26, -104, -105, -110, 24},
    [ONE_RANK_LEFT] = {86, -113, -227, 7, -131},
    [MORE_CARDS] = {-108, 0, 0, 0, 4},
};

static const int pass_weights[PASS_FEATURES][ROLES] = {
    [PASS] = {0, 62, 66, 12, 0},
    [DECK] = {0, -162, -41, 66, 0},
    [TRANSFERS] = {0, -20, -8, 28, 0},
    [TABLE_CARDS] = {0, -13, -23, -6, 0},
    [OWN_CARDS] = {0, 6, 3, 11, 0},
    [HIS_CARDS] = {0, 13, 10, 12, 0},
    [OWN_TRUMPS] = {0, 43, 25, 35, 0},
    [HIS_TRUMPS] = {0, 26, 41, 78, 0},
    [OWN_PLAIN_RANKS] = {0, -17, 80, -13, 0},
    [OWN_MASTERS] = {0, 44, -22, 16, 0},
    [HIS_MASTERS] = {0, -1, 5, 25, 0},
    [OWN_THROWS] = {0, 88, 58, -10, 0},
    [HIS_THROWS] = {0, 5, -17, 27, 0},
};

// What all the moves of a position share. With more players, the opponent is the leader or the
// defender.
typedef struct {
    uint64_t own, his, trumps, table_ranks;
} hands;

KB_INLINE hands hands_of(const durak_state *s) {
    uint64_t his = s->hand[durak_defending(s) ? s->leader : s->defender];
    return (hands){s->hand[s->turn], his | (s->taking ? s->table : 0), durak_trumps(s),
                   durak_same_ranks(s->table)};
}

KB_INLINE void describe_cards(const durak_state *s, hands h, role doing, uint64_t cards, int *f) {
    int face = kb_lowest(cards);
    uint64_t rest = h.own ^ cards, rank = durak_rank_cards(durak_rank(face));
    uint64_t suit = durak_suit_cards(durak_suit(face)), lower = suit & (kb_bit(face) - 1);
    uint64_t higher = h.his & suit & ~lower, guarded = durak_under(rest);
    uint64_t covers = higher || suit == h.trumps ? higher : h.his & h.trumps;
    uint64_t throws = h.his & rank & ~(doing == COVERING ? h.table_ranks : 0);
    f[TRUMP] = (cards & h.trumps) != 0;
    f[TRUMP_BY_HELD] = f[TRUMP] * kb_popcount(h.own);
    f[TRUMP_BY_OWN] = f[TRUMP] * kb_popcount(h.own & h.trumps);
    f[TRUMP_BY_HIS] = f[TRUMP] * kb_popcount(h.his & h.trumps);
    f[TRUMP_BY_DECK] = f[TRUMP] * (s->deck_count != 0);
    f[LOWER_RANKS] = kb_popcount((h.own | h.his) & (kb_bit(face) - 1) & ~rank);
    f[OWN_LOWER] = kb_popcount(rest & lower);
    f[OWN_HIGHER] = (rest & suit & ~lower) != 0;
    f[HIS_LOWER] = kb_popcount(h.his & lower);
    f[HIS_HIGHER] = kb_popcount(higher);
    f[UNGUARDED] = kb_popcount(h.his & lower & ~guarded);
    f[UNBEATEN] = !covers;
    f[NEEDS_TRUMP] = !higher;
    f[COVER_OPENS] = (covers & durak_same_ranks(rest)) != 0;
    f[OWN_PLAIN_OF_RANK] = kb_popcount(rest & rank & ~h.trumps);
    f[OWN_TRUMP_OF_RANK] = (rest & rank & h.trumps) != 0;
    f[HIS_OF_RANK] = kb_popcount(throws);
    f[HIS_HARD_THROWS] = kb_popcount(throws & ~guarded);
    f[ONE_PLAIN_RANK_LEFT] = durak_one_rank(rest & ~h.trumps);
    f[ONE_RANK_LEFT] = durak_one_rank(rest);
    f[MORE_CARDS] = kb_popcount(cards) - 1;
}

KB_INLINE void describe_pass(const durak_state *s, hands h, int *f) {
    f[PASS] = 1;
    f[DECK] = s->deck_count != 0;
    f[TRANSFERS] = s->transfer != DURAK_TRANSFER_OFF;
    f[TABLE_CARDS] = kb_popcount(s->table);
    f[OWN_CARDS] = kb_popcount(h.own);
    f[HIS_CARDS] = kb_popcount(h.his);
    f[OWN_TRUMPS] = kb_popcount(h.own & h.trumps);
    f[HIS_TRUMPS] = kb_popcount(h.his & h.trumps);
    f[OWN_PLAIN_RANKS] = kb_popcount(durak_same_ranks(h.own & ~h.trumps)) / DURAK_SUITS;
    f[OWN_MASTERS] = kb_popcount(h.own & ~h.trumps & ~durak_under(h.his));
    f[HIS_MASTERS] = kb_popcount(h.his & ~h.trumps & ~durak_under(h.own));
    f[OWN_THROWS] = kb_popcount(h.own & h.table_ranks);
    f[HIS_THROWS] = kb_popcount(h.his & h.table_ranks & ~s->table);
}

// Unrolled, so that the weights become constants and a feature with none is not computed.
KB_INLINE int weigh(const int *features, const int (*weights)[ROLES], int count, role doing) {
    int cost = 0;
#pragma GCC unroll 32
    for (int i = 0; i < count; i++)
        cost += features[i] * weights[i][doing];
    return cost;
}

KB_INLINE int cost_of(const durak_state *s, hands h, role doing, kb_move move) {
    int features[CARD_FEATURES];
    uint64_t cards = durak_move_cards(move);
    if (durak_move_kind(move) == DURAK_SHOW)
        return INT_MIN; // it passes the attack on for nothing
    if (!cards) {
        describe_pass(s, h, features);
        return weigh(features, pass_weights, PASS_FEATURES, doing);
    }
    if (doing == COVERING && durak_move_kind(move) == DURAK_TRANSFER) {
        describe_cards(s, h, TRANSFERRING, cards, features);
        return weigh(features, card_weights, CARD_FEATURES, TRANSFERRING);
    }
    describe_cards(s, h, doing, cards, features);
    return weigh(features, card_weights, CARD_FEATURES, doing);
}

KB_INLINE void order_for(const durak_state *s, role doing, kb_move *moves, int count) {
    int costs[KB_MAX_MOVES];
    hands h = hands_of(s);
    for (int i = 0; i < count; i++)
        costs[i] = cost_of(s, h, doing, moves[i]);
    kb_order_moves(moves, costs, count);
}

void kb_durak_order_moves(const durak_state *s, kb_move *moves, int count) {
    if (!s->table)
        order_for(s, LEADING, moves, count);
    else if (durak_defending(s))
        order_for(s, COVERING, moves, count);
    else if (s->taking)
        order_for(s, ADDING, moves, count);
    else
        order_for(s, THROWING, moves, count);
}
