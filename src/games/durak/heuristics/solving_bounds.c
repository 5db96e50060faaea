// Wins that can be seen without a search, between two players once the deck is empty. In each
// function `own` is the hand that is to win.
#include "games/durak/heuristics/solving_parts.h"

// The covers that one position may try. Large hands have too many orders to try them all, and the
// solver looks at its limits only between positions.
#define MOST_COVERS 200

// Every card of a rank that `cards` has more than `most` times.
KB_INLINE uint64_t ranks_over(uint64_t cards, int most) {
    if (most >= DURAK_SUITS)
        return 0;
    // Taking 1 from each rank that is there clears its lowest card.
    for (int i = 0; i < most; i++)
        cards &= cards - (durak_same_ranks(cards) & DURAK_ALL_SPADES);
    return durak_same_ranks(cards);
}

// Whether a leader wins by making the defender take every bout but the last. He leads a card that
// cannot be answered and throws in the rest of its rank. He goes from the lowest rank up, first
// through those with no trump, so nothing that is taken answers a later lead. What is left must be
// one rank, which he leads at once.
KB_INLINE bool wins_leading(const durak_state *s, uint64_t own, uint64_t his) {
    uint64_t sure = own & ~durak_beaten_by(his, durak_trumps(s));
    if (s->transfer)
        sure &= ~durak_same_ranks(his);
    uint64_t left = own & ~durak_same_ranks(sure);
    if (!durak_one_rank(left))
        return false;
    // A rank with no room in one bout goes a card at a time, which would allow a transfer.
    int limit = durak_limit(s);
    left |= ranks_over(own, kb_min(limit, kb_popcount(his))) & (s->transfer ? own : own & ~sure);
    int last = kb_popcount(left);
    // The defender must still hold a card if he covers them all.
    return durak_one_rank(left) && last <= limit && kb_popcount(own | his) > 2 * last;
}

static bool wins_covering(const durak_state *s, uint64_t own, uint64_t his, uint64_t table,
                          int room, int target, int *tries);

// Whether a defender who has covered the `table` can cover all that may follow in this bout, and
// wins by leading wherever it stops. A lead of several cards is met as if they came one by one.
KB_INLINE bool wins_defending(const durak_state *s, uint64_t own, uint64_t his, uint64_t table,
                              int room, int *tries) {
    if (!own || !his)
        return his != 0;
    uint64_t attacks = !room ? 0 : table ? his & durak_same_ranks(table) : his;
    if (attacks & ~durak_beaten_by(own, durak_trumps(s)) || (table && !wins_leading(s, own, his)))
        return false;
    while (attacks) {
        int target = kb_highest(attacks); // the likeliest to fail
        uint64_t card = kb_bit(target);
        if (!wins_covering(s, own, his ^ card, table | card, room - 1, target, tries))
            return false;
        attacks ^= card;
    }
    return true;
}

// The same with `target` still to be covered.
static bool wins_covering(const durak_state *s, uint64_t own, uint64_t his, uint64_t table,
                          int room, int target, int *tries) {
    for (uint64_t covers = own & durak_beaters(target, s->trump); covers && --*tries >= 0;) {
        uint64_t card = kb_bit(durak_cheapest(covers, s->trump));
        if (wins_defending(s, own ^ card, his, table | card, room, tries))
            return true;
        covers ^= card;
    }
    return false;
}

// A win or a loss for the mover, or KB_UNKNOWN.
KB_INLINE kb_value value_of(const durak_state *s) {
    uint64_t leader = s->hand[s->leader], defender = s->hand[s->defender];
    int tries = MOST_COVERS;
    if (s->taking)
        return wins_leading(s, leader, defender | s->table) ? KB_WIN : KB_UNKNOWN;
    if (kb_popcount(s->open) == 1 && durak_defending(s) &&
        wins_covering(s, defender, leader, s->table, s->room, kb_lowest(s->open), &tries))
        return KB_WIN;
    if (s->table) // if it is all covered, that was looked at before the last cover
        return KB_UNKNOWN;
    if (wins_leading(s, leader, defender))
        return KB_WIN;
    return wins_defending(s, defender, leader, 0, s->room, &tries) ? KB_LOSS : KB_UNKNOWN;
}

kb_bounds kb_durak_bounds(const kb_state *state) {
    const durak_state *s = durak_of(state);
    kb_value value = s->deck_count || !durak_is_duel(s) ? KB_UNKNOWN : value_of(s);
    if (value == KB_UNKNOWN)
        return KB_NO_BOUNDS;
    // Each idle bout costs the winner a card, but for one that is being taken now.
    int winner = value == KB_WIN ? s->turn : s->defender;
    return (kb_bounds){value, value, s->can_cycle ? kb_popcount(s->hand[winner]) + s->taking : 0};
}
