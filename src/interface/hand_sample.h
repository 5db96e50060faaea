// The hands of many deals that fit one view, from which any chance about them can be counted.
#pragma once

#include "interface/game.h"

#define KB_SAMPLED_DEALS 1000 // a share of them has a standard error of 1.6 points at most

// A hand is one word with `face_bits` bits for the count of each face, as its game keeps it.
typedef struct {
    int face_bits;
    int count; // 0 until it is filled
    uint64_t hands[KB_SAMPLED_DEALS][KB_MAX_SEATS];
} kb_hand_sample;

// The word for a list of counts by face.
static inline uint64_t kb_hand_word(const uint8_t *counts, int face_bits) {
    uint64_t word = 0;
    for (int face = 0; face * face_bits < 64; face++)
        word += (uint64_t)counts[face] << face * face_bits;
    return word;
}
