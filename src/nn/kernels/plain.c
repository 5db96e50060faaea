// Kernels in plain C, for any CPU.
#include "nn/kernels/kernels.h"

#define TARGET
#define WIDE 1
#define FIXED_WIDE 8 // even plain C has vectors of 16 bytes
#define BLOCK 16
typedef float vec;

#define load(at) (*(at))
#define store(at, v) (*(at) = (v))
#define load_half(at) kb_half_to_float(*(at))
#define store_half(at, v) (*(at) = kb_half_from_float(v))
#define load_fixed(at) ((float)(int16_t)(*(at)))
#define store_fixed(at, v) (*(at) = (kb_fixed)lrintf(v))
#define splat(v) (v)
#define fmadd(a, b, c) ((a) * (b) + (c))
#define root sqrtf
#define total(v) (v)

typedef struct {
    uint32_t of[FIXED_WIDE];
} long_vec;

static inline long_vec add_products(long_vec sum, const kb_fixed *one, const kb_fixed *other,
                                    const int16_t *values) {
    for (int i = 0; i < FIXED_WIDE; i++)
        sum.of[i] += (uint32_t)((int16_t)one[i] * values[0] + (int16_t)other[i] * values[1]);
    return sum;
}

static inline void store_long(float *at, long_vec sum, float scale) {
    for (int i = 0; i < FIXED_WIDE; i++)
        at[i] = (float)(int32_t)sum.of[i] * scale;
}

static inline uint64_t above_zero(const float *sums) {
    uint64_t active = 0;
    for (int i = 0; i < KB_LANES; i++)
        active |= (uint64_t)(sums[i] > 0) << i;
    return active;
}

static inline uint64_t fixed_above_zero(const kb_fixed *sums) {
    uint64_t active = 0;
    for (int i = 0; i < KB_FIXED_LANES; i++)
        active |= (uint64_t)((int16_t)sums[i] > 0) << i;
    return active;
}

#include "nn/kernels/bit_by_bit.h"

static bool runs_here(void) {
    return true;
}

const kb_kernels kb_kernels_plain = KERNELS("plain");
