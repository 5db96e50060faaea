// How the module holds utf8proc's tables, which are mostly columns of numbers that rise in small
// steps. gzip cannot see that, but halves the tables once each number is given as its step from the
// one above. Nothing is lost: pack.c codes them during the build, and unpack.h restores them.
#pragma once

#include <stdint.h>

#define NO_INDEX UINT16_MAX // utf8proc's mark for "none", which is passed over and coded as 0
#define STEP_BIAS 128       // so that a small step down has a high byte of 0 too

static inline uint16_t encode_word(uint16_t word, int *last) {
    if (word == NO_INDEX)
        return 0;
    int step = word - *last;
    *last = word;
    return 1 + (step + STEP_BIAS + NO_INDEX) % NO_INDEX;
}

static inline uint16_t decode_word(uint16_t code, int *last) {
    if (code == 0)
        return NO_INDEX;
    *last = (*last + code - 1 - STEP_BIAS + NO_INDEX) % NO_INDEX;
    return *last;
}
