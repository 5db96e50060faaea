// A Dou Dizhu position, and how a move changes it.
#pragma once

#include "games/doudizhu/rules/move.h"

#define DDZ_SEATS 3
#define DDZ_DEALT 17 // cards to each seat
#define DDZ_KITTY 3
#define DDZ_TOP_BID 3
#define DDZ_SHOW_FACTOR 2
#define DDZ_TOP_SHOW_FACTOR 5

#define DDZ_DUEL_PACK (DDZ_PACK >> 8 << 8) // no 3s or 4s
#define DDZ_ASIDE 9                        // the cards of a duel that nobody sees
#define DDZ_DUEL_STAKE 2                   // before any rob
#define DDZ_DUEL_ROBS 4                    // at most

// The last is no value of the option: duel=on implies it.
enum { DDZ_BIDDING_ON, DDZ_BIDDING_OFF, DDZ_BIDDING_ROB, DDZ_BIDDING_ONCE, DDZ_BIDDING_DUEL };
enum { DDZ_DOUBLE_OFF, DDZ_DOUBLE_ON, DDZ_DOUBLE_SUPER, DDZ_DOUBLE_REDOUBLE };

// Stored in kb_options.own. kb_options.seats follows from `players` and `duel`.
typedef struct {
    int bidding, spring, bans, any_kickers, players;
    int first_if_all_pass, doubling, show, cap, clumped, wild, duel;
} ddz_options;

// A card of a move made before the position. If `star`, it is a wild that stood for `rank`.
typedef struct {
    uint8_t rank : 4, seat : 2, ends_move : 1, star : 1;
} ddz_past_card;

// Stored in kb_setup.facts.
typedef struct {
    ddz_counts kitty; // once there is a landlord: as much of it as is known
    ddz_ranks wild;   // drawn or yet to be; empty if unknown, as in a view of the bidding
    kb_move table;
    int8_t turn, landlord, owner; // the last two as in ddz_state
    uint8_t stake, bombs, handicap;
    uint8_t factor[DDZ_SEATS], shown[DDZ_SEATS];
    uint8_t past_count;
    ddz_past_card past[KB_MAX_CARDS]; // seat by seat; each also has a slot, KB_IN_SIGHT
} ddz_facts;

static inline ddz_counts ddz_past_face(const ddz_facts *facts, ddz_past_card card) {
    return card.star ? facts->wild : ddz_one(card.rank);
}

// Stored in kb_state. All is public but `hand`, `unseen`, `undrawn_wild` and, during the bidding,
// the kitty.
typedef struct {
    ddz_counts hand[DDZ_SEATS];
    ddz_counts played[DDZ_SEATS]; // wilds count as their own rank, here and in the hands
    ddz_counts known[DDZ_SEATS];  // the part of each hand that everyone knows of
    ddz_counts kitty;             // after the bidding: those of its cards that were shown
    ddz_counts missed;            // during the bidding: kitty cards that will not be shown
    ddz_counts discard, unseen;   // out of play, in everyone's sight and in nobody's
    ddz_counts pack;
    ddz_ranks wild;         // empty until it is drawn, and while a record does not name it
    ddz_ranks undrawn_wild; // during the bidding: the rank that will be drawn
    kb_move table;          // the move to beat, or DDZ_PASS for a lead
    int32_t cap;            // 0 for none
    int8_t turn;            // KB_NOBODY when the game is over
    int8_t owner;           // of `table`; in the bidding, the last bidder; else KB_NOBODY
    int8_t landlord;        // KB_NOBODY during the bidding, and if all passed
    bool in_doubling;       // there is a landlord, and seats have yet to give their factors
    uint8_t seats;
    uint8_t stake;                   // during the bidding: so far, from 0
    uint8_t bombs;                   // rockets included
    uint8_t handicap;                // in a duel the peasant is out with so few cards; else 0
    uint8_t plays[DDZ_SEATS];        // moves of cards
    uint8_t bid[DDZ_SEATS];          // the stake that each seat last bid, called or robbed at, or 0
    uint8_t factor[DDZ_SEATS];       // 1, 2 or 4; 0 for a seat that has not spoken in the doubling
    uint8_t shown[DDZ_SEATS];        // the factor at which a hand lies open, or 0
    uint8_t spoken;                  // the moves of the bidding so far
    uint8_t passes;                  // in the bidding: since the last bid
    int8_t caller;                   // the first to bid or call, or KB_NOBODY
    uint8_t bidding, bans, doubling; // from ddz_options
    bool spring;                     // whether a spring would count
    bool plain; // no doubling, showing, wilds or handicap: one test for the hottest loops
    bool any_kickers, open, first_if_all_pass, may_show, clumped, has_wild;
} ddz_state;

_Static_assert(sizeof(ddz_state) <= sizeof(kb_state), "the state must fit");
_Static_assert(sizeof(ddz_facts) <= sizeof((kb_setup){0}.facts), "the facts must fit");
_Static_assert(sizeof(ddz_options) <= sizeof((kb_options){0}.own), "the options must fit");

KB_INLINE const ddz_state *ddz_of(const kb_state *state) {
    return (const ddz_state *)state;
}

static inline const ddz_options *ddz_options_of(const kb_options *options) {
    return (const ddz_options *)options->own;
}

static inline ddz_counts ddz_pack_of(const kb_options *options) {
    return ddz_options_of(options)->duel ? DDZ_DUEL_PACK : DDZ_PACK;
}

KB_INLINE int ddz_next(const ddz_state *s, int seat) {
    return seat + 1 == s->seats ? 0 : seat + 1;
}

KB_INLINE bool ddz_in_bidding(const ddz_state *s) {
    return s->landlord == KB_NOBODY;
}

// Whether it is the bidding or the doubling, where the moves are words.
KB_INLINE bool ddz_before_play(const ddz_state *s) {
    return ddz_in_bidding(s) || s->in_doubling;
}

KB_INLINE bool ddz_is_duel(const ddz_state *s) {
    return s->bidding == DDZ_BIDDING_DUEL;
}

// Whether the words of the bidding are `call` and `rob`.
KB_INLINE bool ddz_calls_and_robs(const ddz_state *s) {
    return s->bidding == DDZ_BIDDING_ROB || ddz_is_duel(s);
}

// Whether the wild rank has been drawn, but the record does not say which it is.
KB_INLINE bool ddz_wild_is_missing(const ddz_state *s) {
    return s->has_wild && !ddz_in_bidding(s) && !s->wild;
}

// The wilds among `cards`.
KB_INLINE ddz_counts ddz_wilds(const ddz_state *s, ddz_counts cards) {
    return __builtin_expect(s->wild != 0, false) ? cards & s->wild * 15 : 0;
}

// Whether `show` is legal. Only after the bidding and the doubling.
KB_INLINE bool ddz_can_show(const ddz_state *s) {
    return s->may_show && s->turn == s->landlord && !s->table && !s->shown[s->turn] &&
           ddz_size(s->hand[s->turn]) == DDZ_MAX_HAND;
}

// The cards that the seat need not play.
KB_INLINE int ddz_handicap_of(const ddz_state *s, int seat) {
    return seat == s->landlord ? 0 : s->handicap;
}

// The fewest cards that the seat has yet to play.
KB_INLINE int ddz_cards_to_go(const ddz_state *s, int seat) {
    return ddz_size(s->hand[seat]) - ddz_handicap_of(s, seat);
}

// Whether the seat has won when it is left with these cards.
KB_INLINE bool ddz_is_out(const ddz_state *s, int seat, ddz_counts left) {
    return !left || (s->handicap && ddz_size(left) <= ddz_handicap_of(s, seat));
}

// Only after the bidding.
KB_INLINE bool ddz_same_side(const ddz_state *s, int a, int b) {
    return (a == s->landlord) == (b == s->landlord);
}

// The cards that are neither in the seat's hand nor in sight: a public sum of hidden parts.
KB_INLINE ddz_counts ddz_outstanding(const ddz_state *s, int seat) {
    return s->pack - s->hand[seat] - s->played[0] - s->played[1] - s->played[2] - s->discard;
}

// Only for a finished game that had a landlord.
KB_INLINE bool ddz_landlord_won(const ddz_state *s) {
    return !s->hand[s->landlord];
}

// The moves of `hand` with its cards as they stand. Nonstandard moves come last, after the pass, so
// that a standard move has the same place in the list under any option.
KB_INLINE int ddz_natural_moves(const ddz_state *s, ddz_counts hand, kb_move table,
                                kb_move *moves) {
    int count = kb_ddz_moves(hand, table, s->bans, moves);
    return s->any_kickers ? count + kb_ddz_nonstandard_moves(hand, table, s->bans, moves + count)
                          : count;
}

// The same for a hand with wilds, and then its moves with stars. If there are more than `room`,
// which is at least KB_MAX_MOVES, it lists that many, and the last may be dropped: see wild.c.
int kb_ddz_wild_moves(const ddz_state *s, ddz_counts hand, kb_move table, kb_move *moves, int room);

// The moves of `hand` under the options of `s`, as kb_rules.moves but without `show`.
KB_INLINE int ddz_legal_moves(const ddz_state *s, ddz_counts hand, kb_move table, kb_move *moves) {
    return ddz_wilds(s, hand) ? kb_ddz_wild_moves(s, hand, table, moves, KB_MAX_MOVES)
                              : ddz_natural_moves(s, hand, table, moves);
}

// The move that just these cards make as they stand, or DDZ_PASS. It need not be legal.
KB_INLINE kb_move ddz_natural_move_of(const ddz_state *s, ddz_counts cards, kb_move table) {
    kb_move move =
        s->any_kickers ? kb_ddz_any_kicker_move_of(cards, table, s->bans) : kb_ddz_move_of(cards);
    return move && cards == 4 * s->wild ? move | DDZ_FOUR_WILDS : move;
}

KB_INLINE bool ddz_is_allowed(const ddz_state *s, kb_move move, kb_move table) {
    return move && !ddz_banned(s->bans, ddz_kind_of(move)) && (!table || ddz_beats(move, table));
}

#define DDZ_MAX_READINGS 64

// Lists the legal moves made of just these cards, the one without stars first; returns how many.
int kb_ddz_readings(const ddz_state *s, ddz_counts cards, kb_move table, kb_move *moves);

// The move with the kind and body of `like` that just these cards make, with the fewest stars, or
// DDZ_PASS. It need not be legal.
kb_move kb_ddz_reading(const ddz_state *s, ddz_counts cards, kb_move like, kb_move table);

// A legal move made of just these cards, or DDZ_PASS.
KB_INLINE kb_move ddz_legal_move_of(const ddz_state *s, ddz_counts cards, kb_move table) {
    kb_move move = ddz_natural_move_of(s, cards, table), readings[DDZ_MAX_READINGS];
    if (ddz_is_allowed(s, move, table))
        return move;
    return ddz_wilds(s, cards) && kb_ddz_readings(s, cards, table, readings) ? readings[0]
                                                                             : DDZ_PASS;
}

// As ddz_higher_bodies, with wilds filling in. `hand` may be of any size, here and below.
ddz_ranks kb_ddz_wild_bodies(const ddz_state *s, ddz_counts hand, kb_move table);

// As ddz_bombs_over, with the ranks of the soft bombs and of four wilds that beat `table`.
ddz_ranks kb_ddz_wild_bombs(const ddz_state *s, ddz_counts hand, kb_move table);

// As ddz_can_follow and ddz_can_beat, under the options of `s`. They are never wrongly false, but
// for a hand with wilds they take its kickers on trust.
KB_INLINE bool ddz_may_follow(const ddz_state *s, ddz_counts hand, kb_move table) {
    if (ddz_wilds(s, hand))
        return ddz_size(hand) >= ddz_shape_size(table) && kb_ddz_wild_bodies(s, hand, table);
    return s->any_kickers ? kb_ddz_can_follow_any_kickers(hand, table)
                          : ddz_can_follow(hand, table);
}

KB_INLINE bool ddz_may_beat(const ddz_state *s, ddz_counts hand, kb_move table) {
    if (ddz_wilds(s, hand))
        return kb_ddz_wild_bombs(s, hand, table) || ddz_may_follow(s, hand, table);
    return ddz_bombs_over(hand, table) || ddz_may_follow(s, hand, table);
}

// Makes a move of the bidding or the doubling, or `show`, and returns the new turn.
int kb_ddz_say(ddz_state *s, kb_move move);

// Passes on the table, and returns the new turn.
KB_INLINE int ddz_pass(ddz_state *s) {
    int next = ddz_next(s, (uint8_t)s->turn);
    if (next == s->owner) {
        s->table = DDZ_PASS;
        s->owner = KB_NOBODY;
    }
    s->turn = (int8_t)next;
    return next;
}

// Makes a move once there is a landlord, and returns the new turn.
KB_INLINE int ddz_play(ddz_state *s, kb_move move) {
    if (!s->plain && (s->in_doubling || move == DDZ_SHOW))
        return kb_ddz_say(s, move);
    if (!move)
        return ddz_pass(s);
    int seat = (uint8_t)s->turn;
    ddz_counts cards = ddz_cards_of(move);
    s->hand[seat] -= cards;
    s->played[seat] += cards;
    s->known[seat] = ddz_without(s->known[seat], cards);
    s->plays[seat]++;
    s->bombs += ddz_is_bomb(move);
    s->table = move;
    s->owner = (int8_t)seat;
    int next = ddz_is_out(s, seat, s->hand[seat]) ? KB_NOBODY : ddz_next(s, seat);
    s->turn = (int8_t)next;
    return next;
}

KB_INLINE int ddz_apply(kb_state *state, kb_move move) {
    ddz_state *s = (ddz_state *)state;
    return ddz_in_bidding(s) ? kb_ddz_say(s, move) : ddz_play(s, move);
}

#define DDZ_MAX_SAYINGS (DDZ_TOP_BID + 1)

// The moves of the bidding or the doubling, lowest first, then the pass.
int kb_ddz_sayings(const ddz_state *s, kb_move *moves);

// Starts the doubling, if the options have one. The landlord has the kitty.
void kb_ddz_open_doubling(ddz_state *s);

// As kb_rules.moves and kb_rules.all_moves: `room` is KB_MAX_MOVES or KB_MAX_LEGAL_MOVES.
KB_INLINE int ddz_list_moves(const ddz_state *s, kb_move *moves, int room) {
    if (ddz_before_play(s))
        return kb_ddz_sayings(s, moves);
    ddz_counts hand = s->hand[s->turn];
    int count = ddz_wilds(s, hand) ? kb_ddz_wild_moves(s, hand, s->table, moves, room)
                                   : ddz_natural_moves(s, hand, s->table, moves);
    if (!ddz_can_show(s))
        return count;
    count = kb_min(count, room - 1);
    moves[count] = DDZ_SHOW;
    return count + 1;
}

// Whether a position starts with the doubling: no factor is given, and no card has been played.
static inline bool ddz_awaits_doubling(const kb_setup *setup) {
    const ddz_facts *facts = (const ddz_facts *)setup->facts;
    if (!ddz_options_of(&setup->options)->doubling || facts->landlord == KB_NOBODY ||
        facts->factor[0] | facts->factor[1] | facts->factor[2])
        return false;
    int held = 0;
    for (int seat = 0; seat < setup->options.seats; seat++)
        held += kb_popcount(kb_deal_slots(&setup->deal, seat));
    return held == setup->options.seats * DDZ_DEALT + DDZ_KITTY;
}

// As kb_rules.playout.
int kb_ddz_random_playout(kb_state *state, kb_rng *rng, int plies);

// Gives the kitty of a seeded deal to `landlord`, at the least stake, and the lead with it.
void kb_ddz_set_landlord(kb_setup *setup, int landlord);
