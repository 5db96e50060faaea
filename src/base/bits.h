// Sets of up to 64 things as the bits of one word.
#pragma once

#include <stdint.h>

#define KB_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define KB_INLINE static inline __attribute__((always_inline))

KB_INLINE uint64_t kb_bit(int index) {
    return (uint64_t)1 << index;
}

KB_INLINE int kb_popcount(uint64_t set) {
    return __builtin_popcountll(set);
}

// The set must not be empty in kb_lowest, kb_highest and kb_pop_lowest.
KB_INLINE int kb_lowest(uint64_t set) {
    return __builtin_ctzll(set);
}

KB_INLINE int kb_highest(uint64_t set) {
    return 63 - __builtin_clzll(set);
}

KB_INLINE int kb_pop_lowest(uint64_t *set) {
    int index = kb_lowest(*set);
    *set &= *set - 1;
    return index;
}

// The index of the set's `n`-th lowest bit, counting from 0.
KB_INLINE int kb_nth(uint64_t set, int n) {
    for (; n > 0; n--)
        set &= set - 1;
    return kb_lowest(set);
}

KB_INLINE int kb_min(int a, int b) {
    return a < b ? a : b;
}

KB_INLINE int kb_max(int a, int b) {
    return a > b ? a : b;
}

// Spreads every bit of the input over the output (the SplitMix64 finaliser). One to one.
KB_INLINE uint64_t kb_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}
