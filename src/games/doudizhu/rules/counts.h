// Dou Dizhu cards as fifteen 4-bit counts in one word. Suits never matter, so a face is a rank.
// Counts are added and taken away with + and -.
#pragma once

#include "base/bits.h"
#include <stdbool.h>

typedef uint64_t ddz_counts;
// A set of ranks, as the counts of one card of each. Bit 4 * r stands for rank r.
typedef uint64_t ddz_ranks;

enum {
    DDZ_THREE = 0,
    DDZ_TEN = 7,
    DDZ_JACK,
    DDZ_QUEEN,
    DDZ_KING,
    DDZ_ACE,
    DDZ_TWO,
    DDZ_BLACK_JOKER,
    DDZ_RED_JOKER,
    DDZ_RANKS,
};

#define DDZ_ALL_RANKS UINT64_C(0x111111111111111)
#define DDZ_CHAIN_RANKS UINT64_C(0x000111111111111) // 3 to A
#define DDZ_JOKERS UINT64_C(0x110000000000000)
#define DDZ_PACK UINT64_C(0x114444444444444)

KB_INLINE ddz_counts ddz_one(int rank) {
    return (ddz_counts)1 << 4 * rank;
}

KB_INLINE int ddz_count(ddz_counts cards, int rank) {
    return (int)(cards >> 4 * rank & 15);
}

KB_INLINE int ddz_size(ddz_counts cards) {
    // Adds the counts in pairs, then sums the bytes into the top one.
    uint64_t bytes = (cards + (cards >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return (int)(bytes * 0x0101010101010101U >> 56);
}

// The ranks held at least `times` times, from 1 to 8.
KB_INLINE ddz_ranks ddz_at_least(ddz_counts cards, int times) {
    // A count reaches 8, its top bit, just when it was `times` or more.
    return (cards + (uint64_t)(8 - times) * DDZ_ALL_RANKS) >> 3 & DDZ_ALL_RANKS;
}

KB_INLINE ddz_ranks ddz_exactly(ddz_counts cards, int times) {
    return ddz_at_least(cards, times) ^ ddz_at_least(cards, times + 1);
}

// What is left of `cards` when as many of `taken` as it has are gone.
KB_INLINE ddz_counts ddz_without(ddz_counts cards, ddz_counts taken) {
    // Each count borrows from its own top bit; those that needed to are cleared.
    uint64_t left = (cards | 8 * DDZ_ALL_RANKS) - taken;
    uint64_t enough = left & 8 * DDZ_ALL_RANKS;
    return left & (enough - (enough >> 3));
}

KB_INLINE bool ddz_holds(ddz_counts hand, ddz_counts cards) {
    return !ddz_without(cards, hand);
}

KB_INLINE bool ddz_has_rocket(ddz_counts cards) {
    return (cards & DDZ_JOKERS) == DDZ_JOKERS;
}

// These three take counts or ranks, which must not be empty.
KB_INLINE int ddz_lowest(ddz_counts cards) {
    return kb_lowest(cards) >> 2;
}

KB_INLINE int ddz_highest(ddz_counts cards) {
    return kb_highest(cards) >> 2;
}

KB_INLINE int ddz_pop_lowest(ddz_ranks *ranks) {
    return kb_pop_lowest(ranks) >> 2;
}

// The set of the one member that has `n` lower members, without a branch.
KB_INLINE ddz_ranks ddz_nth_bit(ddz_ranks ranks, int n) {
    // Running totals that start from 15 - n first wrap to zero at that member.
    uint64_t totals = (ranks + (uint64_t)(15 - n)) * DDZ_ALL_RANKS;
    uint64_t zeros = (totals - DDZ_ALL_RANKS) & ~totals & 8 * DDZ_ALL_RANKS;
    return (zeros & -zeros) >> 3;
}

KB_INLINE int ddz_nth(ddz_ranks ranks, int n) {
    return ddz_lowest(ddz_nth_bit(ranks, n));
}

KB_INLINE ddz_ranks ddz_above(int rank) {
    return DDZ_ALL_RANKS << 4 << 4 * rank & DDZ_ALL_RANKS;
}

// `length` ranks in a row, from `rank` up.
KB_INLINE ddz_ranks ddz_run(int rank, int length) {
    return DDZ_ALL_RANKS >> 4 * (DDZ_RANKS - length) << 4 * rank;
}

// The ranks at which `length` in a row start. Only a length of 1 reaches past the ace.
KB_INLINE ddz_ranks ddz_run_starts(ddz_ranks ranks, int length) {
    for (; length > 1; length--)
        ranks &= (ranks & DDZ_CHAIN_RANKS) >> 4;
    return ranks;
}

// Lists the cards, lowest first, and returns how many.
static inline int ddz_faces(ddz_counts cards, uint8_t *faces) {
    int count = 0;
    for (; cards; cards -= ddz_one(ddz_lowest(cards)))
        faces[count++] = (uint8_t)ddz_lowest(cards);
    return count;
}
