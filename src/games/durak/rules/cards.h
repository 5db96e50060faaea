// Durak's cards and moves. A face is 4 * rank + suit and a set of cards is one word, so each rank
// is a nibble and a set's lowest bit is its lowest card. `face ^ trump` renames the trump to suit
// 0.
#pragma once

#include "interface/free_order.h"

enum { DURAK_SPADES, DURAK_HEARTS, DURAK_DIAMONDS, DURAK_CLUBS, DURAK_SUITS };
// Rank 0 is the two, whatever the pack.
enum { DURAK_SIX = 4, DURAK_TEN = 8, DURAK_JACK, DURAK_QUEEN, DURAK_KING, DURAK_ACE, DURAK_RANKS };

#define DURAK_FACES 52
#define DURAK_ALL_SPADES UINT64_C(0x1111111111111)

KB_INLINE int durak_face(int rank, int suit) {
    return 4 * rank + suit;
}

KB_INLINE int durak_rank(int face) {
    return face >> 2;
}

KB_INLINE int durak_suit(int face) {
    return face & 3;
}

KB_INLINE uint64_t durak_suit_cards(int suit) {
    return DURAK_ALL_SPADES << suit;
}

KB_INLINE uint64_t durak_rank_cards(int rank) {
    return UINT64_C(15) << 4 * rank;
}

// The pack of 24, 36 or 52 cards.
KB_INLINE uint64_t durak_pack(int size) {
    return kb_bit(DURAK_FACES) - kb_bit(DURAK_FACES - size);
}

// Every card that shares its rank with one of `cards`.
KB_INLINE uint64_t durak_same_ranks(uint64_t cards) {
    cards |= cards >> 2;
    return ((cards | cards >> 1) & DURAK_ALL_SPADES) * 15;
}

// Whether no two of the cards differ in rank.
KB_INLINE bool durak_one_rank(uint64_t cards) {
    return kb_popcount(durak_same_ranks(cards)) <= DURAK_SUITS;
}

// Every card that beats `face`.
KB_INLINE uint64_t durak_beaters(int face, int trump) {
    uint64_t higher = DURAK_ALL_SPADES << 4 << face & durak_pack(DURAK_FACES);
    return higher | (durak_suit(face) == trump ? 0 : durak_suit_cards(trump));
}

// Every card that is lower than one of `cards` in the same suit.
KB_INLINE uint64_t durak_under(uint64_t cards) {
    uint64_t under = cards >> 4;
    for (int ranks = 1; ranks < DURAK_RANKS; ranks *= 2)
        under |= under >> 4 * ranks;
    return under;
}

// Every card that one of `cards` beats.
KB_INLINE uint64_t durak_beaten_by(uint64_t cards, uint64_t trumps) {
    return durak_under(cards) | (cards & trumps ? ~trumps : 0);
}

// The lowest of some cards, any other suit before a trump.
KB_INLINE int durak_cheapest(uint64_t cards, int trump) {
    uint64_t plain = cards & ~durak_suit_cards(trump);
    return kb_lowest(plain ? plain : cards);
}

// Returns how many there are.
static inline int durak_list(uint64_t cards, uint8_t *faces) {
    int count = 0;
    while (cards)
        faces[count++] = (uint8_t)kb_pop_lowest(&cards);
    return count;
}

// The cards that a deal names in some slots.
static inline uint64_t durak_cards_in(const kb_deal *deal, uint64_t slots) {
    uint64_t cards = 0;
    while (slots) {
        int face = deal->face[kb_pop_lowest(&slots)];
        cards |= face == KB_UNSEEN ? 0 : kb_bit(face);
    }
    return cards;
}

// A move holds the suits played in bits 0-3, their rank in bits 4-7, the face that it covers or
// shows in bits 8-15, its kind in bits 16-23 and, if it is out of turn, its seat above them.
typedef enum {
    DURAK_ATTACK, // a lead or a throw-in
    DURAK_COVER,
    DURAK_TRANSFER,
    DURAK_TAKE,
    DURAK_DONE,
    DURAK_SHOW,
    DURAK_GIVE_TURN, // these two are the steps of kb_free_order
    DURAK_OFFER_TURN,
} durak_kind;

#define DURAK_TAKE_MOVE ((kb_move)DURAK_TAKE << 16)
#define DURAK_DONE_MOVE ((kb_move)DURAK_DONE << 16)
#define DURAK_TRANSFER_WORD ((kb_move)DURAK_TRANSFER << 16) // with no cards yet

// `cards` are one or more of one rank.
KB_INLINE kb_move durak_move(durak_kind kind, uint64_t cards) {
    int rank = durak_rank(kb_lowest(cards));
    return (kb_move)kind << 16 | (kb_move)rank << 4 | (kb_move)(cards >> 4 * rank);
}

KB_INLINE kb_move durak_card_move(durak_kind kind, int face) {
    return (kb_move)kind << 16 | (kb_move)durak_rank(face) << 4 | 1U << durak_suit(face);
}

KB_INLINE kb_move durak_cover_move(int target, int face) {
    return durak_card_move(DURAK_COVER, face) | (kb_move)target << 8;
}

KB_INLINE kb_move durak_show_move(int face) {
    return (kb_move)DURAK_SHOW << 16 | (kb_move)face << 8;
}

KB_INLINE durak_kind durak_move_kind(kb_move move) {
    return (durak_kind)(move >> 16 & 0xff);
}

// Whether the move hands the attack on to the next defender.
KB_INLINE bool durak_passes_on(kb_move move) {
    return durak_move_kind(move) == DURAK_TRANSFER || durak_move_kind(move) == DURAK_SHOW;
}

// The cards that leave the mover's hand: none for `take`, `done` and `show`.
KB_INLINE uint64_t durak_move_cards(kb_move move) {
    return (uint64_t)(move & 15) << 4 * (move >> 4 & 15);
}

KB_INLINE int durak_move_target(kb_move move) {
    return (int)(move >> 8 & 63);
}

// The cards that the mover must hold: those that he plays, or the one that he shows.
KB_INLINE uint64_t durak_move_needs(kb_move move) {
    return durak_move_kind(move) == DURAK_SHOW ? kb_bit(durak_move_target(move))
                                               : durak_move_cards(move);
}
