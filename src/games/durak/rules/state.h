// Durak's options, the public facts of a start, and the state of a game.
#pragma once

#include "games/durak/rules/cards.h"

#define DURAK_HAND 6        // hands are filled to this many cards
#define DURAK_IDLE_BOUTS 30 // bouts in a row with no card drawn or discarded that make a draw

enum { DURAK_TRANSFER_OFF, DURAK_TRANSFER_ON, DURAK_TRANSFER_LATER };
enum { DURAK_THROW_ALL, DURAK_THROW_NEIGHBOURS, DURAK_THROW_LEADER };
enum { DURAK_LEAD_TRUMP, DURAK_LEAD_AGAINST, DURAK_LEAD_AFTER }; // who leads a table's next deal

// Stored in kb_options.own.
typedef struct {
    int pack; // 0, 1 or 2: see durak_pack_size
    int transfer, limit, first_limit, throwing, simple;
    int free_order, teams, show, draws, redeal, next_lead;
} durak_options;

typedef struct {
    uint8_t attack, cover;
} durak_pair;

// Stored in kb_setup.facts. In the deal, the table's cards are KB_IN_SIGHT like the discard.
typedef struct {
    uint64_t open;
    durak_pair pairs[DURAK_FACES / 2];
    uint8_t pair_count, trump, turn;
    uint8_t leader; // as durak_state.lead_seat
    uint8_t done;
    bool taking, shown;
} durak_facts;

typedef struct {
    uint64_t hand[KB_MAX_SEATS];
    uint64_t table;   // every card of this bout
    uint64_t open;    // those of them that wait for a cover
    uint64_t known;   // the cards in hands that everyone has seen
    uint64_t discard; // out of play, and seen by everyone
    uint64_t lost;    // out of play, and seen by nobody
    uint64_t gone;    // a byte for each group of seats that went out together, the latest lowest

    int8_t turn; // KB_NOBODY when the game is over
    uint8_t leader, defender;
    // Whose turn it was to lead. With teams he may be out, and `leader` is then his partner.
    uint8_t lead_seat;
    uint8_t barred; // the seats that the options keep from throwing in during this bout, as bits
    uint8_t done;   // under order=free, the seats whose `done` holds, as bits
    uint8_t in;     // the seats that are not out, as bits; at the end, those who lost or drew
    uint8_t room;   // how many more attacking cards this bout may hold
    bool taking;
    bool shown;   // the trump has been shown in this bout
    bool offered; // the mover is out of turn, and his `done` only waits: see kb_free_order
    bool first_bout;
    uint8_t epaulettes; // set at the end
    uint8_t idle_bouts; // stays 0 where play cannot cycle
    uint8_t deck_count, pair_count;
    uint8_t trump;
    bool trump_named;    // false if the record gives only the suit of the deck's last card
    int8_t trump_drawer; // who drew that unnamed card and has shown no trump since, or KB_NOBODY

    uint8_t seats, pack_size, limit, first_limit, transfer, throwing;
    bool simple, all_open, can_cycle, free_order, teams, show, draws;

    // The deck from its face-up card, so that deck[deck_count - 1] is drawn next. The covered
    // pairs, which only people need, fill the array from its other end: see durak_pair_at.
    union {
        uint8_t deck[DURAK_FACES];
        durak_pair pairs[DURAK_FACES / 2];
    };
} durak_state;

_Static_assert(sizeof(durak_state) <= sizeof(kb_state), "the state must fit");
_Static_assert(sizeof(durak_facts) <= sizeof((kb_setup){0}.facts), "the facts must fit");
_Static_assert(sizeof(durak_options) <= sizeof((kb_options){0}.own), "the options must fit");

KB_INLINE const durak_state *durak_of(const kb_state *state) {
    return (const durak_state *)state;
}

static inline const durak_options *durak_options_of(const kb_options *options) {
    return (const durak_options *)options->own;
}

static inline int durak_pack_size(const kb_options *options) {
    static const int sizes[] = {24, 36, 52};
    return sizes[durak_options_of(options)->pack];
}

// Three or more, each for himself.
static inline bool durak_is_free_for_all(const kb_options *options) {
    return options->seats > 2 && !durak_options_of(options)->teams;
}

static inline const durak_facts *durak_facts_of(const kb_setup *setup) {
    return (const durak_facts *)setup->facts;
}

// The covered pairs of this bout, in the order in which they were covered.
KB_INLINE durak_pair durak_pair_at(const durak_state *s, int index) {
    return s->pairs[KB_COUNT(s->pairs) - 1 - index];
}

KB_INLINE void durak_add_pair(durak_state *s, durak_pair pair) {
    s->pairs[KB_COUNT(s->pairs) - 1 - s->pair_count++] = pair;
}

KB_INLINE uint64_t durak_trumps(const durak_state *s) {
    return durak_suit_cards(s->trump);
}

// The next seat clockwise that is not out.
KB_INLINE int durak_next(const durak_state *s, int seat) {
    // Two copies of the seats, eight bits apart, let the search for a bit wrap round.
    return (seat + 1 + kb_lowest(s->in * 0x101U >> (seat + 1))) & 7;
}

// The seats that share this seat's result, itself included, as bits.
KB_INLINE unsigned durak_side(const durak_state *s, int seat) {
    return s->teams ? 0x15U << (seat & 1) & ((1U << s->seats) - 1) : 1U << seat;
}

// With teams, who plays the turn of a seat: he himself, or his next partner who is in. `seat` may
// be past the last one.
static inline int durak_stand_in(const durak_state *s, int seat) {
    seat %= s->seats;
    unsigned team = s->in & durak_side(s, seat);
    return team ? (seat + kb_lowest(team * 0x101U >> seat)) & 7 : seat;
}

// Who would defend after a transfer.
KB_INLINE int durak_next_defender(const durak_state *s) {
    return s->teams ? durak_stand_in(s, s->lead_seat + 2) : durak_next(s, s->defender);
}

// Whether the game goes on when these seats are left in it.
KB_INLINE bool durak_has_rivals(const durak_state *s, unsigned seats) {
    return s->teams ? seats & 0x15 && seats & 0x2a : kb_popcount(seats) > 1;
}

KB_INLINE int durak_mover(const durak_state *s, kb_move move) {
    return kb_seat_in(move) == KB_NOBODY ? s->turn : kb_seat_in(move);
}

// The most attacking cards that the options allow in this bout.
KB_INLINE int durak_limit(const durak_state *s) {
    return s->discard | s->lost ? s->limit : s->first_limit;
}

// How many more idle bouts the game may last: see kb_solving.patience.
static inline int durak_patience(const kb_state *state) {
    return DURAK_IDLE_BOUTS - durak_of(state)->idle_bouts;
}

// The face-up card under the deck, as a set: empty if it is drawn or was never named.
KB_INLINE uint64_t durak_face_up(const durak_state *s) {
    return s->deck_count && s->trump_named ? kb_bit(s->deck[0]) : 0;
}

// The cards that `seat`, or a spectator if it is KB_NOBODY, cannot place. It ignores open=on.
KB_INLINE uint64_t durak_unseen(const durak_state *s, int seat) {
    uint64_t seen = s->table | s->known | s->discard | durak_face_up(s);
    return durak_pack(s->pack_size) & ~seen & ~(seat == KB_NOBODY ? 0 : s->hand[seat]);
}
