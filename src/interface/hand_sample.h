// The hands of many deals that fit one view, from which any chance about them can be counted.
#pragma once

#include "interface/game.h"

#define KB_SAMPLED_DEALS 1000 // a share of them has a standard error of 1.6 points at most

// A hand is one word with `face_bits` bits for the count of each face, as its game keeps it.
typedef struct {
    int face_bits;
    uint64_t least[KB_MAX_SEATS], most[KB_MAX_SEATS]; // the cards that it must hold, and may hold
    int size[KB_MAX_SEATS];
    int count; // 0 until it is filled
    uint64_t hands[KB_SAMPLED_DEALS][KB_MAX_SEATS];
} kb_hand_sample;

// The word for a list of counts by face.
uint64_t kb_hand_word(const uint8_t *counts, int face_bits);

// Whether a hand of `size` cards can do something with `cards`. These may be fewer than it holds,
// or more; more cards must never make the test fail.
typedef bool kb_hand_test(const void *context, uint64_t cards, int size);

// The chance that one of `seats`, given as bits, passes the test. It is 0 or 1 only if sure.
float kb_chance_of(const kb_hand_sample *sample, unsigned seats, kb_hand_test *test,
                   const void *context);

// Keeps a guess so far from 0 and 1 that it is never printed as 0% or 100%.
float kb_with_doubt(float chance);
