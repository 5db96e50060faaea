// A Dou Dizhu position, and how a move changes it.
#pragma once

#include "games/doudizhu/rules/move.h"

#define DDZ_SEATS 3
#define DDZ_DEALT 17 // cards to each seat
#define DDZ_KITTY 3
#define DDZ_TOP_BID 3

enum { DDZ_BIDDING_ON, DDZ_BIDDING_OFF, DDZ_BIDDING_ROB };

// Stored in kb_options.own.
typedef struct {
    int bidding, spring, bans, any_kickers;
} ddz_options;

// A card of a move made before the position.
typedef struct {
    uint8_t rank : 4, seat : 2, ends_move : 1;
} ddz_past_card;

// Stored in kb_setup.facts.
typedef struct {
    ddz_counts kitty; // once there is a landlord: as much of it as is known
    kb_move table;
    int8_t turn, landlord, owner; // the last two as in ddz_state
    uint8_t stake, bombs;
    uint8_t past_count;
    ddz_past_card past[KB_MAX_CARDS]; // seat by seat; each also has a slot, KB_IN_SIGHT
} ddz_facts;

// Stored in kb_state. All is public but `hand`, `unseen` and, during the bidding, the kitty.
typedef struct {
    ddz_counts hand[DDZ_SEATS];
    ddz_counts played[DDZ_SEATS];
    ddz_counts known[DDZ_SEATS]; // the part of each hand that everyone knows of
    ddz_counts kitty;            // after the bidding: those of its cards that were shown
    ddz_counts missed;           // during the bidding: kitty cards that will not be shown
    ddz_counts discard, unseen;  // out of play, in everyone's sight and in nobody's
    kb_move table;               // the move to beat, or DDZ_PASS for a lead
    int8_t turn;                 // KB_NOBODY when the game is over
    int8_t owner;                // of `table`; in the bidding, the last bidder; else KB_NOBODY
    int8_t landlord;             // KB_NOBODY during the bidding, and if all passed
    uint8_t seats;
    uint8_t stake;            // during the bidding: so far, from 0
    uint8_t bombs;            // rockets included
    uint8_t plays[DDZ_SEATS]; // moves other than passes
    uint8_t bid[DDZ_SEATS];   // the stake that each seat last bid, called or robbed at, or 0
    uint8_t spoken;           // the moves of the bidding so far
    uint8_t passes;           // in the bidding: since the last bid
    int8_t caller;            // the first to bid or call, or KB_NOBODY
    uint8_t bidding, bans;    // from ddz_options
    bool spring;              // whether a spring would count
    bool any_kickers, open;
} ddz_state;

_Static_assert(sizeof(ddz_state) <= sizeof(kb_state), "the state must fit");
_Static_assert(sizeof(ddz_facts) <= sizeof((kb_setup){0}.facts), "the facts must fit");

KB_INLINE const ddz_state *ddz_of(const kb_state *state) {
    return (const ddz_state *)state;
}

static inline const ddz_options *ddz_options_of(const kb_options *options) {
    return (const ddz_options *)options->own;
}

KB_INLINE int ddz_next(const ddz_state *s, int seat) {
    return seat + 1 == s->seats ? 0 : seat + 1;
}

KB_INLINE bool ddz_in_bidding(const ddz_state *s) {
    return s->landlord == KB_NOBODY;
}

// Only after the bidding.
KB_INLINE bool ddz_same_side(const ddz_state *s, int a, int b) {
    return (a == s->landlord) == (b == s->landlord);
}

// The cards that are neither in the seat's hand nor in sight: a public sum of hidden parts.
KB_INLINE ddz_counts ddz_outstanding(const ddz_state *s, int seat) {
    return DDZ_PACK - s->hand[seat] - s->played[0] - s->played[1] - s->played[2] - s->discard;
}

// Only for a finished game that had a landlord.
KB_INLINE bool ddz_landlord_won(const ddz_state *s) {
    return !s->hand[s->landlord];
}

// The moves of `hand` under the options of `s`. Nonstandard moves come last, after the pass, so
// that a standard move has the same place in the list under any option.
KB_INLINE int ddz_legal_moves(const ddz_state *s, ddz_counts hand, kb_move table, kb_move *moves) {
    int count = kb_ddz_moves(hand, table, s->bans, moves);
    return s->any_kickers ? count + kb_ddz_nonstandard_moves(hand, table, s->bans, moves + count)
                          : count;
}

// The legal move made of just these cards, or DDZ_PASS.
KB_INLINE kb_move ddz_legal_move_of(const ddz_state *s, ddz_counts cards, kb_move table) {
    kb_move move =
        s->any_kickers ? kb_ddz_any_kicker_move_of(cards, table, s->bans) : kb_ddz_move_of(cards);
    bool legal = !ddz_banned(s->bans, ddz_kind_of(move)) && (!table || ddz_beats(move, table));
    return legal ? move : DDZ_PASS;
}

// As ddz_can_follow and ddz_can_beat, under the options of `s`.
KB_INLINE bool ddz_may_follow(const ddz_state *s, ddz_counts hand, kb_move table) {
    return s->any_kickers ? kb_ddz_can_follow_any_kickers(hand, table)
                          : ddz_can_follow(hand, table);
}

KB_INLINE bool ddz_may_beat(const ddz_state *s, ddz_counts hand, kb_move table) {
    return ddz_bombs_over(hand, table) || ddz_may_follow(s, hand, table);
}

// Makes a move after the bidding, and returns the new turn.
KB_INLINE int ddz_play(ddz_state *s, kb_move move) {
    int seat = (uint8_t)s->turn, next = ddz_next(s, seat);
    if (move) {
        ddz_counts cards = ddz_cards_of(move);
        s->hand[seat] -= cards;
        s->played[seat] += cards;
        s->known[seat] = ddz_without(s->known[seat], cards);
        s->plays[seat]++;
        s->bombs += ddz_is_bomb(move);
        s->table = move;
        s->owner = (int8_t)seat;
        next = s->hand[seat] ? next : KB_NOBODY;
    } else if (next == s->owner) {
        s->table = DDZ_PASS;
        s->owner = KB_NOBODY;
    }
    s->turn = (int8_t)next;
    return next;
}

// Makes a move of the bidding, and returns the new turn.
int kb_ddz_bid(ddz_state *s, kb_move move);

KB_INLINE int ddz_apply(kb_state *state, kb_move move) {
    ddz_state *s = (ddz_state *)state;
    return ddz_in_bidding(s) ? kb_ddz_bid(s, move) : ddz_play(s, move);
}

// The moves of the bidding, lowest first, then the pass.
int kb_ddz_bids(const ddz_state *s, kb_move *moves);

// Whether a finished game that had a landlord is doubled for a spring.
bool kb_ddz_is_spring(const ddz_state *s);

// As kb_rules.playout.
int kb_ddz_random_playout(kb_state *state, kb_rng *rng, int plies);

// Gives the kitty of a seeded deal to `landlord`, at a stake of 1, and the lead with it.
void kb_ddz_set_landlord(kb_setup *setup, int landlord);
