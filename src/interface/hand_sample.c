#include "interface/hand_sample.h"

#include <math.h>

#define DOUBT 0.01F

uint64_t kb_hand_word(const uint8_t *counts, int face_bits) {
    uint64_t word = 0;
    for (int face = 0; face * face_bits < 64; face++)
        word += (uint64_t)counts[face] << face * face_bits;
    return word;
}

static bool any_passes(const uint64_t *hands, const int *sizes, uint64_t seats, kb_hand_test *test,
                       const void *context) {
    while (seats) {
        int seat = kb_pop_lowest(&seats);
        if (test(context, hands[seat], sizes[seat]))
            return true;
    }
    return false;
}

float kb_chance_of(const kb_hand_sample *sample, unsigned seats, kb_hand_test *test,
                   const void *context) {
    if (any_passes(sample->least, sample->size, seats, test, context))
        return 1;
    if (!any_passes(sample->most, sample->size, seats, test, context))
        return 0;
    int passed = 0;
    for (int deal = 0; deal < sample->count; deal++)
        passed += any_passes(sample->hands[deal], sample->size, seats, test, context);
    return kb_with_doubt((float)passed / (float)sample->count);
}

float kb_with_doubt(float chance) {
    return fminf(fmaxf(chance, DOUBT), 1 - DOUBT);
}
