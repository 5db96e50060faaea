#include "games/durak/heuristics/solving_parts.h"

// With a deck or a third player, a position is too much for a key, which is then a 127-bit hash.
static kb_key hash_of(const durak_state *s, uint64_t bout) {
    uint64_t seats = (uint64_t)(s->offered << 30 | s->done << 24 | s->deck_count << 16 |
                                s->in << 8 | s->lead_seat << 4 | s->turn);
    uint64_t words[2 + KB_MAX_SEATS + (DURAK_FACES + 7) / 8] = {s->table, bout << 32 | seats};
    memcpy(words + 2, s->hand, sizeof s->hand);
    memcpy(words + 2 + s->seats, s->deck, s->deck_count);
    kb_key key = {{1, 2}};
    for (int i = 0; i < 2 + s->seats + (s->deck_count + 7) / 8; i++)
        key = (kb_key){{kb_mix(key.words[0] ^ words[i]), kb_mix(key.words[1] + words[i])}};
    key.words[0] |= kb_bit(63); // which no whole key has
    return key;
}

// A bout that is still being defended is seldom reached twice, so it has no key.
static bool key_of(const kb_state *state, kb_key *key) {
    const durak_state *s = durak_of(state);
    if (s->table && !s->taking)
        return false;
    bool whole = !s->deck_count && durak_is_duel(s);
    uint64_t throws = durak_throws(s);
    // Room to spare only means that the bout ends with `done`, one move later.
    int room = whole && s->taking ? kb_min(s->room, kb_popcount(throws) + 1) : s->room;
    uint64_t bout = (uint64_t)(room << 5 | s->taking << 4 | s->first_bout << 3 |
                               (durak_limit(s) == s->limit) << 2 | s->trump);
    if (!whole) {
        *key = hash_of(s, bout);
        return true;
    }
    // A table that is being taken counts as the defender's, and the cards that may yet be thrown in
    // are in both words. Ranks that have left the game are squeezed out.
    uint64_t leader = s->hand[s->leader], defender = s->hand[s->defender] | s->table | throws;
    *key = (kb_key){0};
    for (uint64_t ranks = durak_same_ranks(leader | defender) & DURAK_ALL_SPADES; ranks;) {
        int at = kb_pop_lowest(&ranks);
        key->words[0] = key->words[0] << 4 | (leader >> at & 15);
        key->words[1] = key->words[1] << 4 | (defender >> at & 15);
    }
    key->words[1] |= bout << DURAK_FACES;
    return true;
}

// One card can be led and the others thrown in, unless leading them all would stop a transfer.
static int list_leads(const durak_state *s, kb_move *moves) {
    uint64_t hand = s->hand[s->leader];
    uint64_t in_sets = durak_transfers_allowed(s) ? durak_same_ranks(s->hand[s->defender]) : 0;
    int count = durak_add_sets(DURAK_ATTACK, hand & in_sets, s->room, moves, 0);
    for (uint64_t cards = hand & ~in_sets; cards;)
        moves[count++] = durak_card_move(DURAK_ATTACK, kb_pop_lowest(&cards));
    return count;
}

// The order of the covers does not matter, and to take after some is no better than at once.
static int list_defences(const durak_state *s, kb_move *moves) {
    int legal = durak_defences(s, moves);
    bool hopeless = s->open & ~durak_beaten_by(s->hand[s->defender], durak_trumps(s));
    int count = 0;
    for (int i = 0; i < legal; i++)
        if (durak_move_kind(moves[i]) != DURAK_COVER ||
            (!hopeless && durak_move_target(moves[i]) == kb_lowest(s->open)))
            moves[count++] = moves[i];
    return count;
}

static int list_moves(const kb_state *state, bool value_only, kb_move *moves) {
    const durak_state *s = durak_of(state);
    bool prune = value_only && durak_is_duel(s);
    int count = prune && !s->table            ? list_leads(s, moves)
                : prune && durak_defending(s) ? list_defences(s, moves)
                                              : durak_moves(s, moves);
    if (count > 1)
        kb_durak_order_moves(s, moves, count);
    return count;
}

// Whether the mover, in a bout, can only take or say `done`.
static bool must_pass(const durak_state *s) {
    if (!durak_defending(s))
        return !durak_throws(s);
    uint64_t hand = s->hand[s->defender];
    return !(s->open & durak_beaten_by(hand, durak_trumps(s))) && !(hand & durak_showable(s)) &&
           !(hand & durak_same_ranks(s->open) && durak_transfer_room(s) > 0);
}

static int advance(kb_state *state, kb_move move, int *plies) {
    durak_state *s = (durak_state *)state;
    for (;;) {
        int turn = durak_apply(s, move);
        ++*plies;
        if (turn == KB_NOBODY || !s->table || !must_pass(s))
            return turn;
        move = durak_defending(s) ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE;
    }
}

// With teams, nobody has won until the game is over.
static unsigned safe_seats(const kb_state *state) {
    const durak_state *s = durak_of(state);
    return s->teams ? 0 : ((1U << s->seats) - 1) ^ s->in;
}

const kb_solving kb_durak_solving = {
    .key = key_of,
    .bounds = kb_durak_bounds,
    .moves = list_moves,
    .advance = advance,
    .safe = safe_seats,
    .patience = durak_patience,
};
