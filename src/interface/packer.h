// Packing numbers and flags into the words of a net's input.
#pragma once

#include "base/bits.h"
#include <stdbool.h>

// Fills a word of an input from its lowest bit up. Start it as {0}.
typedef struct {
    uint64_t word;
    int used;
} kb_packer;

KB_INLINE void kb_pack_bits(kb_packer *packer, uint64_t bits, int width) {
    packer->word |= bits << packer->used;
    packer->used += width;
}

KB_INLINE void kb_pack_flag(kb_packer *packer, bool flag) {
    kb_pack_bits(packer, flag, 1);
}

// A number as a thermometer: that many bits, so that near numbers share most of theirs.
KB_INLINE void kb_pack_level(kb_packer *packer, int count, int width) {
    kb_pack_bits(packer, kb_bit(kb_max(0, kb_min(count, width))) - 1, width);
}

// One bit of `width`, or none if `index` is outside them.
KB_INLINE void kb_pack_choice(kb_packer *packer, int index, int width) {
    kb_pack_bits(packer, (uint64_t)((unsigned)index < (unsigned)width) << (index & 63), width);
}
