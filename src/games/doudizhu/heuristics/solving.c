#include "interface/solving.h"

#include "games/doudizhu/rules/state.h"

#define PLAIN_RANKS (DDZ_ALL_RANKS ^ DDZ_JOKERS)

// The costs that order the moves, tuned for the fewest nodes on random endgames. A move also costs
// its rank.
enum {
    LOSER_COST = 16,    // for each group left in the hand that can be beaten
    CHAIN_COST = 24,    // for a chain left in it
    BOMB_GAIN = 16,     // for each bomb
    WILD_GAIN = 20,     // for each wild
    TOP_CARD_GAIN = 4,  // for each card that no solo beats
    UNBEATEN_GAIN = 14, // for an answer that takes the lead
    YIELD_COST = 63,    // for a pass on the other side's move
};

// The ranks that are part of a chain of solos, pairs or trios.
KB_INLINE ddz_ranks chained(ddz_counts hand, ddz_kind kind) {
    int length = ddz_shortest_chain(kind);
    ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, ddz_body_width(kind)), length);
    return ddz_at_least(starts * ddz_run(0, length), 1);
}

KB_INLINE ddz_ranks in_any_chain(ddz_counts hand) {
    return chained(hand, DDZ_SOLO) | chained(hand, DDZ_PAIR) | chained(hand, DDZ_TRIO);
}

// Where no chain is left only the order of the ranks matters, so the gaps can be closed up.
// Returns the table with its rank counted in the same way.
KB_INLINE kb_move close_gaps(ddz_counts *hands, kb_move table) {
    ddz_ranks ranks = ddz_at_least(hands[0] | hands[1] | hands[2], 1);
    if (table && ddz_rank_of(table) < DDZ_BLACK_JOKER) {
        int higher = kb_popcount(ranks & ddz_above(ddz_rank_of(table)));
        table = DDZ_MOVE(ddz_kind_of(table), higher, ddz_length_of(table));
    }
    ddz_counts closed[DDZ_SEATS] = {0};
    while (ranks) {
        int rank = ddz_pop_lowest(&ranks);
        for (int seat = 0; seat < DDZ_SEATS; seat++)
            closed[seat] = closed[seat] << 4 | (ddz_counts)ddz_count(hands[seat], rank);
    }
    memcpy(hands, closed, sizeof closed);
    return table;
}

// The kind, rank and length of the table in 12 bits; kickers never count. A shape with a flag takes
// a kind or a length that no other move of cards has.
KB_INLINE kb_move table_in_brief(kb_move table) {
    kb_move brief = table & DDZ_MOVE(15, 15, 15);
    if (!(table >> DDZ_STARS_AT))
        return brief;
    if (table & DDZ_ONE_EACH)
        return brief + DDZ_BID - DDZ_FOUR_SOLOS;
    return brief + DDZ_MOVE(0, 0, table & DDZ_SOFT ? 1 : table & DDZ_FOUR_WILDS ? 2 : 0);
}

// The counts of the plain ranks as a number in base 5, which is below 2^31.
static uint64_t in_base_five(ddz_counts hand) {
    uint64_t number = 0;
    for (int rank = 0; rank <= DDZ_TWO; rank++)
        number = 5 * number + (uint64_t)ddz_count(hand, rank);
    return number;
}

// `varied` is a constant: whether the game may have wilds or a handicap, which differ by the deal.
KB_INLINE bool make_key(const ddz_state *s, bool varied, kb_key *key) {
    if (s->table && !ddz_may_beat(s, s->hand[s->turn], s->table))
        return false;
    ddz_counts hands[DDZ_SEATS];
    uint64_t jokers = 0; // for each, its holder plus one
    bool wilds = varied && ddz_wilds(s, s->hand[0] | s->hand[1] | s->hand[2]), chains = wilds;
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        hands[seat] = s->hand[seat] & PLAIN_RANKS * 15;
        jokers += (s->hand[seat] & DDZ_JOKERS) * (uint64_t)(seat + 1);
        chains |= in_any_chain(hands[seat]) != 0;
    }
    kb_move table = table_in_brief(s->table);
    if (!chains)
        table = close_gaps(hands, table);
    uint64_t seats = (uint64_t)(s->turn << 3 | (s->owner & 3) << 1 | chains);
    if (varied) { // a tighter form, with room for them
        uint64_t terms = (uint64_t)(s->handicap << 4 | (wilds ? ddz_lowest(s->wild) + 1 : 0));
        key->words[0] = in_base_five(hands[0]) | in_base_five(hands[1]) << 31;
        key->words[1] = in_base_five(hands[2]) | table << 32 | terms << 44 | jokers | seats << 59;
        return true;
    }
    // A count needs three bits, so the third hand goes in the fourth bits of the other two, but
    // for its fours: those are sevens in the first hand.
    key->words[0] = hands[0] | (hands[2] & PLAIN_RANKS) << 3 | (hands[2] >> 2 & PLAIN_RANKS) * 7 |
                    jokers | seats << 59;
    key->words[1] = hands[1] | (hands[2] >> 1 & PLAIN_RANKS) << 3 | (uint64_t)table << 52;
    return true;
}

__attribute__((noinline)) static bool varied_key_of(const ddz_state *s, kb_key *key) {
    return make_key(s, true, key);
}

static bool key_of(const kb_state *state, kb_key *key) {
    const ddz_state *s = ddz_of(state);
    return s->plain ? make_key(s, false, key) : varied_key_of(s, key);
}

// The side that the mover plays against.
typedef struct {
    ddz_counts hands[2];
    ddz_ranks beaten[3]; // the ranks whose solos, pairs and trios it can top
} opponents;

KB_INLINE opponents opponents_of(const ddz_state *s) {
    opponents them = {.hands = {s->hand[s->landlord]}};
    if (s->turn == s->landlord) {
        them.hands[0] = s->hand[(s->turn + 1) % DDZ_SEATS];
        them.hands[1] = s->hand[(s->turn + 2) % DDZ_SEATS];
    }
    for (int i = 0; i < 3; i++) {
        ddz_ranks held = ddz_at_least(them.hands[0], i + 1) | ddz_at_least(them.hands[1], i + 1);
        them.beaten[i] = (kb_bit(kb_highest(held | 1)) - 1) & DDZ_ALL_RANKS;
    }
    return them;
}

// The solos, pairs and trios that can be topped, less those that may ride as kickers.
KB_INLINE int losers(ddz_counts hand, const opponents *them, bool kickers) {
    ddz_ranks trios = ddz_exactly(hand, 3);
    int small = kb_popcount((ddz_exactly(hand, 1) & them->beaten[0]) |
                            (ddz_exactly(hand, 2) & them->beaten[1]));
    return kb_max(0, small - (kickers ? kb_popcount(trios) : 0)) +
           kb_popcount(trios & them->beaten[2]);
}

// With no bomb or wild to fear, a leader wins if at most one group can be topped: he plays it last.
static kb_bounds bounds_of(const kb_state *state) {
    const ddz_state *s = ddz_of(state);
    if (s->table)
        return KB_NO_BOUNDS;
    opponents them = opponents_of(s);
    if (ddz_bombs_over(them.hands[0], DDZ_PASS) | ddz_bombs_over(them.hands[1], DDZ_PASS) |
        ddz_wilds(s, them.hands[0] | them.hands[1]))
        return KB_NO_BOUNDS;
    bool kickers = !ddz_banned(s->bans, DDZ_TRIO_SOLO) && !ddz_banned(s->bans, DDZ_TRIO_PAIR);
    return losers(s->hand[s->turn], &them, kickers) <= 1 ? KB_EXACTLY(KB_WIN) : KB_NO_BOUNDS;
}

KB_INLINE int unchained_cost(ddz_counts hand, const opponents *them) {
    return LOSER_COST * losers(hand, them, true) -
           BOMB_GAIN * kb_popcount(ddz_bombs_over(hand, DDZ_PASS)) -
           TOP_CARD_GAIN * ddz_size(hand & ~(them->beaten[0] * 15));
}

KB_INLINE int cost_of(const ddz_state *s, const opponents *them, kb_move move, ddz_counts rest) {
    int cost = unchained_cost(rest, them);
    ddz_counts solos = chained(rest, DDZ_SOLO), pairs = 2 * chained(rest, DDZ_PAIR);
    if (solos)
        cost = kb_min(cost, CHAIN_COST + unchained_cost(rest - solos, them));
    if (pairs)
        cost = kb_min(cost, CHAIN_COST + unchained_cost(rest - pairs, them));
    if (move == DDZ_PASS)
        return cost + (ddz_same_side(s, s->turn, s->owner) ? 0 : YIELD_COST);
    if (s->table && !ddz_may_beat(s, them->hands[0], move) &&
        !ddz_may_beat(s, them->hands[1], move))
        cost -= UNBEATEN_GAIN;
    return cost + ddz_rank_of(move);
}

// Of two solos, or two pairs, that are in no chain, the higher is the one to keep. That fails for
// a peasant, whose partner may need something low to beat, unless nobody can tell the two apart.
typedef struct {
    uint8_t lower[DDZ_RANKS]; // for each rank below, the next lower one that is held as often
    ddz_ranks bodies;         // where the lower is as hard to beat
    ddz_ranks kickers;        // where it will do as a kicker
} substitutes;

KB_INLINE substitutes substitutes_of(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn];
    ddz_ranks others = ddz_at_least(s->hand[0] + s->hand[1] + s->hand[2] - hand, 1);
    ddz_ranks loose = PLAIN_RANKS & ~in_any_chain(hand);
    bool alone = s->seats == 2 || s->turn == s->landlord;
    substitutes found = {0};
    if (ddz_wilds(s, others | hand)) // they can make a chain or a bomb of any rank
        return found;
    for (int times = 1; times <= 2; times++) {
        for (ddz_ranks ranks = ddz_exactly(hand, times) & loose; ranks & (ranks - 1);) {
            int low = ddz_pop_lowest(&ranks), high = ddz_lowest(ranks);
            int from = alone ? low + 1 : low;
            bool alike = !(others & ddz_run(from, high + 1 - from));
            found.lower[high] = (uint8_t)low;
            found.bodies |= alike ? ddz_one(high) : 0;
            found.kickers |= alike || alone ? ddz_one(high) : 0;
        }
    }
    return found;
}

// Whether the move uses up a rank where a lower one would do as well.
KB_INLINE bool is_dominated(const ddz_state *s, const substitutes *spare, kb_move move,
                            ddz_counts cards) {
    ddz_ranks used_up = ddz_at_least(cards, 1) & ~ddz_at_least(s->hand[s->turn] - cards, 1);
    if (ddz_kind_of(move) <= DDZ_PAIR)
        return (used_up & spare->bodies) &&
               (!s->table || spare->lower[ddz_rank_of(move)] > ddz_rank_of(s->table));
    for (ddz_ranks kickers = used_up & spare->kickers; kickers;)
        if (!ddz_count(cards, spare->lower[ddz_pop_lowest(&kickers)]))
            return true;
    return false;
}

// `show` changes nothing where all is known, and is left out.
KB_INLINE int list_ordered(const ddz_state *s, bool varied, kb_move *moves) {
    ddz_counts hand = s->hand[s->turn];
    int legal = varied ? ddz_legal_moves(s, hand, s->table, moves)
                       : ddz_natural_moves(s, hand, s->table, moves);
    if (legal == 1)
        return 1;
    opponents them = opponents_of(s);
    substitutes spare = substitutes_of(s);
    int costs[KB_MAX_MOVES];
    int count = 0;
    for (int i = 0; i < legal; i++) {
        ddz_counts cards = varied ? ddz_cards_of(moves[i]) : ddz_played_as(moves[i]);
        if (varied ? ddz_is_out(s, s->turn, hand - cards) : cards == hand) {
            moves[0] = moves[i];
            return 1;
        }
        if (!is_dominated(s, &spare, moves[i], cards)) {
            costs[count] = cost_of(s, &them, moves[i], hand - cards);
            costs[count] -= varied ? WILD_GAIN * ddz_size(ddz_wilds(s, hand - cards)) : 0;
            moves[count++] = moves[i];
        }
    }
    kb_order_moves(moves, costs, count);
    return count;
}

__attribute__((noinline)) static int list_varied(const ddz_state *s, kb_move *moves) {
    return list_ordered(s, true, moves);
}

static int list_moves(const kb_state *state, bool value_only, kb_move *moves) {
    (void)value_only;
    const ddz_state *s = ddz_of(state);
    return s->plain ? list_ordered(s, false, moves) : list_varied(s, moves);
}

const kb_solving kb_doudizhu_solving = {.key = key_of, .bounds = bounds_of, .moves = list_moves};
