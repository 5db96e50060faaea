// Random numbers (xoshiro256++) that are the same on every platform. Seeded deals depend on
// kb_rng_from, kb_rng_below and kb_shuffle, so their results must never change.
#pragma once

#include "base/bits.h"

typedef struct {
    uint64_t word[4];
} kb_rng;

static inline kb_rng kb_rng_from(uint64_t seed) {
    kb_rng rng;
    for (int i = 0; i < 4; i++)
        rng.word[i] = kb_mix(seed + (uint64_t)(i + 1) * 0x9e3779b97f4a7c15U);
    return rng;
}

// A seed for one of many streams. The parent is added back in after mixing, so a child cannot be
// run backwards to its parent or its siblings. The result has 53 bits, which JSON carries whole.
static inline uint64_t kb_seed_child(uint64_t parent, uint64_t stream) {
    uint64_t key = kb_mix(parent + 0x9e3779b97f4a7c15U);
    return (kb_mix(kb_mix(key ^ kb_mix(stream)) + parent) + key) >> 11;
}

KB_INLINE uint64_t kb_rng_next(kb_rng *rng) {
    uint64_t *w = rng->word;
    uint64_t sum = w[0] + w[3];
    uint64_t result = (sum << 23 | sum >> 41) + w[0];
    uint64_t shifted = w[1] << 17;
    w[2] ^= w[0];
    w[3] ^= w[1];
    w[1] ^= w[2];
    w[0] ^= w[3];
    w[2] ^= shifted;
    w[3] = w[3] << 45 | w[3] >> 19;
    return result;
}

// From 0 to n - 1, by multiplying in place of dividing. The bias is below n / 2^32.
KB_INLINE int kb_rng_below(kb_rng *rng, int n) {
    return (int)((kb_rng_next(rng) >> 32) * (uint32_t)n >> 32);
}

// From 0 up to, but never, 1.
KB_INLINE float kb_rng_unit(kb_rng *rng) {
    return (float)(kb_rng_next(rng) >> 40) * 0x1p-24F;
}

// The index of a random bit of a set that is not empty.
KB_INLINE int kb_rng_member(uint64_t set, kb_rng *rng) {
    return kb_nth(set, kb_rng_below(rng, kb_popcount(set)));
}

static inline void kb_shuffle(kb_rng *rng, uint8_t *items, int count) {
    for (int i = count - 1; i > 0; i--) {
        int j = kb_rng_below(rng, i + 1);
        uint8_t item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
}
