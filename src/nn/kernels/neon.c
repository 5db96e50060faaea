// Kernels for NEON, which every 64-bit Arm CPU has, with half-precision conversions.
#include "nn/kernels/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>

#define TARGET
#define WIDE 4
#define FIXED_WIDE 8
#define BLOCK 8 // with 16, GCC loads a whole row first and keeps a sum on the stack
typedef float32x4_t vec;

#define load vld1q_f32
#define store vst1q_f32
#define load_half(at) vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(at)))
#define store_half(at, v) vst1_u16(at, vreinterpret_u16_f16(vcvt_f16_f32(v)))
#define load_fixed(at) vcvtq_f32_s32(vmovl_s16(vreinterpret_s16_u16(vld1_u16(at))))
#define store_fixed(at, v) vst1_u16(at, vreinterpret_u16_s16(vmovn_s32(vcvtnq_s32_f32(v))))
#define splat vdupq_n_f32
#define fmadd(a, b, c) vfmaq_f32(c, a, b)
#define root vsqrtq_f32
#define total vaddvq_f32

typedef struct {
    int32x4_t low, high;
} long_vec;

#define load_whole(at) vreinterpretq_s16_u16(vld1q_u16(at))

static inline long_vec add_product(long_vec sum, int16x8_t row, int16_t value) {
    return (long_vec){vmlal_n_s16(sum.low, vget_low_s16(row), value),
                      vmlal_high_n_s16(sum.high, row, value)};
}

static inline long_vec add_products(long_vec sum, const kb_fixed *one, const kb_fixed *other,
                                    const int16_t *values) {
    return add_product(add_product(sum, load_whole(one), values[0]), load_whole(other), values[1]);
}

static inline void store_long(float *at, long_vec sum, float scale) {
    store(at, vcvtq_f32_s32(sum.low) * scale);
    store(at + WIDE, vcvtq_f32_s32(sum.high) * scale);
}

// A bit for each of 16 lanes of all ones. NEON cannot gather a vector's signs, so each lane keeps a
// bit of its own, and the lanes are added up.
static inline uint64_t bits_of(uint16x8_t low, uint16x8_t high) {
    const uint16x8_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16((low & bits) | (high & bits << 8));
}

static inline uint16x8_t lanes_above_zero(const float *sums) {
    return vuzp1q_u16(vreinterpretq_u16_u32(vcgtzq_f32(load(sums))),
                      vreinterpretq_u16_u32(vcgtzq_f32(load(sums + WIDE))));
}

static inline uint64_t above_zero(const float *sums) {
    return bits_of(lanes_above_zero(sums), lanes_above_zero(sums + 2 * WIDE));
}

static inline uint64_t fixed_above_zero(const kb_fixed *sums) {
    uint64_t active = 0;
    for (int at = 0; at < KB_FIXED_LANES; at += 2 * FIXED_WIDE)
        active |= bits_of(vcgtzq_s16(load_whole(sums + at)),
                          vcgtzq_s16(load_whole(sums + at + FIXED_WIDE)))
                  << at;
    return active;
}

#include "nn/kernels/bit_by_bit.h"

static bool runs_here(void) {
    return true;
}

const kb_kernels kb_kernels_neon = KERNELS("neon");

#endif
