// The search that picks Durak's puzzles. It is for two players with no deck. Any change to the
// nodes that it visits gives seeds other puzzles, so it is kept apart from the solver's own tuning.
#include "games/durak/coach/puzzle_solving.h"

#include "games/durak/rules/rules.h"

// The costs that order the moves.
enum {
    RANK_COST = 4, // for each step of an attack's or a transfer's rank
    TRUMP_COST = 52,
    OPENING_COST = 38,  // for a cover whose rank lets the leader throw in
    UNBEATEN_GAIN = 10, // for a lead that cannot be covered
    FORCING_GAIN = 5,   // for an attack that only a trump covers
    DONE_COST = 52,
    TAKE_COST = 400,
};

// Only attackers' turns are kept: then the table is all covered or all being taken, so it does not
// matter which card lies on which.
static bool key_of(const kb_state *state, kb_key *key) {
    const durak_state *s = durak_of(state);
    if (durak_defending(s))
        return false;
    uint64_t bout = (uint64_t)(s->room << 5 | s->taking << 4 | s->first_bout << 3 |
                               (durak_limit(s) == s->limit) << 2 | s->trump);
    // The table's cards are in both words. Ranks that have left the game are squeezed out.
    uint64_t leader = s->hand[s->leader] | s->table, defender = s->hand[s->defender] | s->table;
    *key = (kb_key){0};
    for (uint64_t ranks = durak_same_ranks(leader | defender) & DURAK_ALL_SPADES; ranks;) {
        int at = kb_pop_lowest(&ranks);
        key->words[0] = key->words[0] << 4 | (leader >> at & 15);
        key->words[1] = key->words[1] << 4 | (defender >> at & 15);
    }
    key->words[1] |= bout << DURAK_FACES;
    return true;
}

// Every card of a rank that `cards` has more than once.
static uint64_t repeated_ranks(uint64_t cards) {
    // Takes 1 from each rank that is there, which clears its lowest card.
    return durak_same_ranks(cards & (cards - (durak_same_ranks(cards) & DURAK_ALL_SPADES)));
}

// A leader wins if the defender can answer at most one of his cards: he leads the others singly
// from the lowest up, trumps last, and ends with that one.
static kb_bounds bounds_of(const kb_state *state) {
    const durak_state *s = durak_of(state);
    if (s->table)
        return KB_NO_BOUNDS;
    uint64_t mine = s->hand[s->leader], theirs = s->hand[s->defender];
    uint64_t answered = durak_beaten_by(theirs, durak_trumps(s));
    if (s->transfer) // with a card that he holds, or one that he will have taken
        answered |= durak_same_ranks(theirs) | repeated_ranks(mine);
    int allowed = kb_popcount(mine | theirs) > 2; // to cover the last card with his own is a draw
    if (kb_popcount(mine & answered) > allowed)
        return KB_NO_BOUNDS;
    return (kb_bounds){KB_WIN, KB_WIN, .idle = s->can_cycle ? kb_popcount(mine) : 0};
}

static int cost_of(const durak_state *s, kb_move move) {
    durak_kind kind = durak_move_kind(move);
    if (kind == DURAK_TAKE || kind == DURAK_DONE)
        return kind == DURAK_TAKE ? TAKE_COST : DONE_COST;
    uint64_t cards = durak_move_cards(move);
    int cost = cards & durak_trumps(s) ? TRUMP_COST : 0;
    if (kind == DURAK_COVER) {
        uint64_t opened = durak_same_ranks(cards) & ~durak_same_ranks(s->table);
        return cost + (opened & s->hand[s->leader] ? OPENING_COST : 0);
    }
    cost += RANK_COST * durak_rank(kb_lowest(cards));
    if (kind == DURAK_TRANSFER || s->taking)
        return cost;
    uint64_t covers = durak_beaters(kb_lowest(cards), s->trump) & s->hand[s->defender];
    if (!covers)
        return cost - (s->table ? 0 : UNBEATEN_GAIN);
    return cost - (covers & ~durak_trumps(s) ? 0 : FORCING_GAIN);
}

// Whether some other move is at least as good.
static bool is_needless(const durak_state *s, kb_move move) {
    uint64_t cards = durak_move_cards(move);
    // The order of the covers does not matter, and to take after some is no better than at once.
    if (durak_move_kind(move) == DURAK_COVER)
        return durak_move_target(move) != kb_lowest(s->open);
    // One card can be led and the others thrown in, unless leading them all would stop a transfer.
    return durak_move_kind(move) == DURAK_ATTACK && (cards & (cards - 1)) &&
           !(durak_transfers_allowed(s) && (s->hand[s->defender] & durak_same_ranks(cards)));
}

static int list_moves(const kb_state *state, bool value_only, kb_move *moves) {
    const durak_state *s = durak_of(state);
    int costs[KB_MAX_MOVES];
    int legal = durak_moves(s, moves);
    if (legal == 1)
        return 1;
    int count = 0;
    for (int i = 0; i < legal; i++) {
        if (!value_only || !is_needless(s, moves[i])) {
            costs[count] = cost_of(s, moves[i]);
            moves[count++] = moves[i];
        }
    }
    kb_order_moves(moves, costs, count);
    return count;
}

const kb_solving kb_durak_puzzle_solving = {
    .key = key_of,
    .bounds = bounds_of,
    .moves = list_moves,
    .patience = durak_patience,
};
