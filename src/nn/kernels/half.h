// IEEE half-precision numbers. Weights are kept in them because the layers wait on memory, not
// on arithmetic. Infinities are not used: a weight that large is a fault.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint16_t kb_half;

static inline float kb_half_to_float(kb_half half) {
    // The same bits in a float's fields, then the difference between the exponent biases.
    uint32_t bits = (uint32_t)(half & 0x8000) << 16 | (uint32_t)(half & 0x7fff) << 13;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value * 0x1p112F;
}

static inline kb_half kb_half_from_float(float value) {
    float scaled = fminf(fabsf(value), 65504.0F) * 0x1p-112F;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    bits += 0xfff + (bits >> 13 & 1); // rounds to nearest, ties to even
    return (kb_half)(bits >> 13 | (signbit(value) ? 0x8000 : 0));
}

static inline bool kb_half_is_finite(kb_half half) {
    return (half & 0x7c00) != 0x7c00;
}
