// Durak's legal moves and what they do, inline so that playouts, the solver and the nets' features
// make no call.
#pragma once

#include "games/durak/rules/state.h"

// As kb_rules.begin.
void kb_durak_begin(const kb_setup *setup, kb_state *state);

// The rare parts of what follows, which are kept out of line.
void kb_durak_restrict_bout(durak_state *s);
int kb_durak_end_game(durak_state *s, unsigned holders);
int kb_durak_apply_rare(durak_state *s, kb_move move);

// The mover leads if the table is empty, defends if this holds, and else throws in.
KB_INLINE bool durak_defending(const durak_state *s) {
    return s->turn == (int8_t)s->defender;
}

KB_INLINE bool durak_transfers_allowed(const durak_state *s) {
    return s->transfer == DURAK_TRANSFER_ON ||
           (s->transfer == DURAK_TRANSFER_LATER && !s->first_bout);
}

// How many cards the defender may add in a transfer; 0 or less if he may not transfer.
KB_INLINE int durak_transfer_room(const durak_state *s) {
    if (!durak_transfers_allowed(s) || s->pair_count)
        return 0;
    int held = kb_popcount(s->hand[durak_next_defender(s)]);
    return kb_min(durak_limit(s), held) - kb_popcount(s->open);
}

// The trump that the defender may show if he holds it, as a set: empty if he may not show.
KB_INLINE uint64_t durak_showable(const durak_state *s) {
    if (!s->show || s->shown || s->pair_count || !durak_transfers_allowed(s) ||
        kb_popcount(s->hand[durak_next_defender(s)]) < kb_popcount(s->open))
        return 0;
    return durak_same_ranks(s->open) & durak_trumps(s);
}

// Lists each set of one to `most` of `cards` that share a rank.
KB_INLINE int durak_add_sets(durak_kind kind, uint64_t cards, int most, kb_move *moves, int count) {
    while (cards) {
        uint64_t group = cards & durak_rank_cards(durak_rank(kb_lowest(cards)));
        cards ^= group;
        // (set - group) & group is the next subset of the group.
        for (uint64_t set = -group & group; set; set = (set - group) & group)
            if (kb_popcount(set) <= most)
                moves[count++] = durak_move(kind, set);
    }
    return count;
}

KB_INLINE int durak_defences(const durak_state *s, kb_move *moves) {
    uint64_t hand = s->hand[s->turn];
    int count = 0;
    for (uint64_t open = s->open; open;) {
        int target = kb_pop_lowest(&open);
        for (uint64_t covers = hand & durak_beaters(target, s->trump); covers;)
            moves[count++] = durak_cover_move(target, kb_pop_lowest(&covers));
    }
    int room = durak_transfer_room(s);
    if (room > 0)
        count =
            durak_add_sets(DURAK_TRANSFER, hand & durak_same_ranks(s->open), room, moves, count);
    uint64_t showable = hand & durak_showable(s);
    if (showable)
        moves[count++] = durak_show_move(kb_lowest(showable));
    moves[count++] = DURAK_TAKE_MOVE;
    return count;
}

// The cards that the mover may throw in.
KB_INLINE uint64_t durak_throws(const durak_state *s) {
    return s->hand[s->turn] & durak_same_ranks(s->table);
}

// Lowest rank first; `take` or `done` comes last.
KB_INLINE int durak_moves(const durak_state *s, kb_move *moves) {
    if (!s->table)
        return durak_add_sets(DURAK_ATTACK, s->hand[s->turn], s->room, moves, 0);
    if (durak_defending(s))
        return durak_defences(s, moves);
    int count = 0;
    for (uint64_t cards = durak_throws(s); cards;)
        moves[count++] = durak_card_move(DURAK_ATTACK, kb_pop_lowest(&cards));
    moves[count++] = DURAK_DONE_MOVE;
    return count;
}

// Gives the lead to `seat`, and the defence to the next player.
KB_INLINE void durak_set_leader(durak_state *s, int seat) {
    s->leader = s->lead_seat = (uint8_t)seat;
    s->defender = (uint8_t)durak_next(s, seat);
    if (s->teams | s->throwing)
        kb_durak_restrict_bout(s);
    s->room = (uint8_t)kb_min(durak_limit(s), kb_popcount(s->hand[s->defender]));
}

// The seat `steps` on from the one whose turn it was to lead, as if all were in.
KB_INLINE int durak_after_lead(const durak_state *s, int steps) {
    return (s->lead_seat + steps) % s->seats;
}

KB_INLINE void durak_fill_hand(durak_state *s, int seat) {
    uint64_t hand = s->hand[seat];
    int count = s->deck_count;
    if (!count || (s->simple && s->taking && hand))
        return;
    int left = kb_max(0, count - (DURAK_HAND - kb_popcount(hand)));
    if (left == 0 && s->trump_named)
        s->known |= kb_bit(s->deck[0]);
    else if (left == 0)
        s->trump_drawer = (int8_t)seat;
    while (count > left) {
        hand |= kb_bit(s->deck[--count]);
        s->deck[count] = 0; // no trace of who drew what may outlive a redeal
    }
    s->hand[seat] = hand;
    s->deck_count = (uint8_t)count;
}

KB_INLINE void durak_fill_hands(durak_state *s) {
    durak_fill_hand(s, s->leader);
    if (s->seats > 2)
        for (int seat = durak_next(s, s->defender); seat != s->leader; seat = durak_next(s, seat))
            durak_fill_hand(s, seat);
    durak_fill_hand(s, s->defender);
}

// The seats that hold cards, as bits.
KB_INLINE unsigned durak_holders(const durak_state *s) {
    unsigned holders = 0;
    for (int seat = 0; seat < s->seats; seat++)
        holders |= (unsigned)(s->hand[seat] != 0) << seat;
    return holders;
}

// The attacking cards on the table, covered or not.
static inline uint64_t durak_attacks(const durak_state *s) {
    uint64_t attacks = s->open;
    for (int i = 0; i < s->pair_count; i++)
        attacks |= kb_bit(durak_pair_at(s, i).attack);
    return attacks;
}

// Those who are in, but not among `staying`, go out together.
KB_INLINE void durak_keep_in(durak_state *s, unsigned staying) {
    if (staying != s->in)
        s->gone = s->gone << 8 | (s->in ^ staying);
    s->in = (uint8_t)staying;
}

KB_INLINE void durak_clear_table(durak_state *s) {
    s->table = s->open = 0;
    s->pair_count = s->done = 0;
    s->taking = s->shown = s->first_bout = false;
}

// Not forced inline: one copy serves every way in which a bout ends.
static inline int durak_end_bout(durak_state *s) {
    bool taken = s->taking;
    int deck_before = s->deck_count;
    uint64_t picked_up = taken ? s->table : 0;
    s->hand[s->defender] |= picked_up;
    s->known |= picked_up;
    s->discard |= s->table ^ picked_up;
    if (deck_before)
        durak_fill_hands(s);
    bool idle = s->can_cycle && taken && s->deck_count == deck_before;
    s->idle_bouts = idle ? s->idle_bouts + 1 : 0;

    unsigned holders = s->deck_count ? s->in : durak_holders(s);
    if (holders != s->in || s->idle_bouts == DURAK_IDLE_BOUTS) {
        if (!durak_has_rivals(s, holders) || s->idle_bouts == DURAK_IDLE_BOUTS)
            return kb_durak_end_game(s, holders);
        durak_keep_in(s, holders);
    }
    durak_clear_table(s);
    if (s->teams)
        durak_set_leader(s, durak_after_lead(s, taken ? 2 : 1));
    else
        durak_set_leader(s,
                         taken || !s->hand[s->defender] ? durak_next(s, s->defender) : s->defender);
    return s->leader;
}

// Whether the seat may throw in during this bout, while there is room and he is not done.
KB_INLINE bool durak_is_thrower(const durak_state *s, int seat) {
    return seat != s->defender && s->hand[seat] && !(s->barred >> seat & 1);
}

// The first thrower from `seat` on who is not done, before the turn comes back to the leader, or
// KB_NOBODY.
KB_INLINE int durak_thrower_from(const durak_state *s, int seat) {
    if (!s->room)
        return KB_NOBODY;
    unsigned passed_over = s->barred | s->done | 1U << s->defender;
    do {
        if (!(passed_over >> seat & 1) && s->hand[seat])
            return seat;
        seat = durak_next(s, seat);
    } while (seat != s->leader);
    return KB_NOBODY;
}

KB_INLINE bool durak_awaits_cover(const durak_state *s) {
    return s->open && !s->taking;
}

// The seat that the table waits for first, even if a step of kb_free_order has made another the
// mover.
static inline int durak_awaited(const durak_state *s) {
    if (!s->free_order || !s->table || s->turn == KB_NOBODY)
        return s->turn;
    return durak_awaits_cover(s) ? s->defender : durak_thrower_from(s, s->leader);
}

// As kb_free_order.actors.
static inline unsigned durak_actors(const durak_state *s) {
    int awaited = durak_awaited(s);
    if (awaited == KB_NOBODY)
        return 0;
    unsigned actors = 1U << awaited;
    for (int seat = 0; s->free_order && s->table && s->room && seat < s->seats; seat++)
        actors |= (unsigned)durak_is_thrower(s, seat) << seat & ~(unsigned)s->done;
    return actors;
}

KB_INLINE int durak_ask_from(durak_state *s, int seat) {
    int thrower = durak_thrower_from(s, seat);
    return thrower == KB_NOBODY ? durak_end_bout(s) : thrower;
}

// A trump that the mover brings out may be the unnamed one that he drew.
KB_INLINE void durak_note_trumps(durak_state *s, uint64_t cards) {
    if (s->trump_drawer == s->turn && (cards & durak_trumps(s) & ~s->known))
        s->trump_drawer = KB_NOBODY;
}

// Moves cards from the mover's hand to the table.
KB_INLINE void durak_lay(durak_state *s, uint64_t cards) {
    durak_note_trumps(s, cards);
    s->hand[s->turn] ^= cards;
    s->known &= ~cards;
    s->table |= cards;
}

KB_INLINE int durak_attack(durak_state *s, uint64_t cards) {
    durak_lay(s, cards);
    s->open |= cards;
    s->room -= kb_popcount(cards);
    s->offered = false;
    if (s->simple && !s->deck_count && !s->hand[s->turn]) {
        durak_keep_in(s, 1U << s->defender);
        return KB_NOBODY;
    }
    return s->taking ? durak_ask_from(s, s->free_order ? s->leader : s->turn) : s->defender;
}

KB_INLINE int durak_cover(durak_state *s, int target, uint64_t card) {
    durak_lay(s, card);
    s->open ^= kb_bit(target);
    s->done = 0;
    durak_add_pair(s, (durak_pair){(uint8_t)target, (uint8_t)kb_lowest(card)});
    return s->open ? s->defender : durak_ask_from(s, s->leader);
}

KB_INLINE int durak_transfer(durak_state *s, uint64_t cards) {
    durak_lay(s, cards);
    s->open |= cards;
    durak_set_leader(s, s->teams ? durak_after_lead(s, 1) : s->defender);
    s->room -= kb_popcount(s->open);
    return s->defender;
}

KB_INLINE int durak_done(durak_state *s) {
    if (!s->free_order) {
        int next = kb_popcount(s->in) == 2 ? s->leader : durak_next(s, s->turn);
        return next == s->leader ? durak_end_bout(s) : durak_ask_from(s, next);
    }
    s->done |= (uint8_t)(!s->offered << s->turn);
    s->offered = false;
    return durak_awaits_cover(s) ? s->defender : durak_ask_from(s, s->leader);
}

// Makes a legal move and returns the new turn.
KB_INLINE int durak_apply(durak_state *s, kb_move move) {
    kb_move kind = move >> 16; // with the seat, so that a move out of turn is none of these
    int turn;
    if (kind == DURAK_ATTACK) {
        turn = durak_attack(s, durak_move_cards(move));
    } else if (kind == DURAK_COVER) {
        turn = durak_cover(s, durak_move_target(move), durak_move_cards(move));
    } else if (kind == DURAK_DONE) {
        turn = durak_done(s);
    } else if (kind == DURAK_TAKE) {
        s->taking = true;
        s->done = 0;
        turn = durak_ask_from(s, s->leader);
    } else if (kind == DURAK_TRANSFER) {
        turn = durak_transfer(s, durak_move_cards(move));
    } else {
        turn = kb_durak_apply_rare(s, move);
    }
    s->turn = (int8_t)turn;
    return turn;
}

// durak_apply in the form that kb_playout takes.
KB_INLINE int durak_apply_to(kb_state *state, kb_move move) {
    return durak_apply((durak_state *)state, move);
}

// A seat's score in a finished game.
KB_INLINE float durak_score(const durak_state *s, int seat) {
    if (!(s->in & durak_side(s, seat)))
        return 1;
    return durak_has_rivals(s, s->in) ? 0.5F : 0;
}
