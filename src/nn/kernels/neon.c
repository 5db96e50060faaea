// Kernels for NEON, which every 64-bit Arm CPU has, with half-precision conversions.
#include "nn/kernels/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>

#define TARGET
#define WIDE 4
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

#include "nn/kernels/loops.h"

static bool runs_here(void) {
    return true;
}

// All ones for each of eight sums that is above zero.
LOOP uint16x8_t above_zero(const float *sums) {
    return vuzp1q_u16(vreinterpretq_u16_u32(vcgtzq_f32(load(sums))),
                      vreinterpretq_u16_u32(vcgtzq_f32(load(sums + WIDE))));
}

// A bit for each of KB_LANES sums that is above zero. NEON cannot gather a vector's signs, so each
// lane keeps a bit of its own, and the lanes are added up.
LOOP uint64_t active_lanes(const float *sums) {
    const uint16x8_t low = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16((above_zero(sums) & low) | (above_zero(sums + 2 * WIDE) & low << 8));
}

static void activate(const float *sums, int width, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    for (int first = 0; first < width; first += 64) {
        uint64_t active = 0;
        for (int at = 0; at < kb_min(64, width - first); at += KB_LANES)
            active |= active_lanes(sums + first + at) << at;
        for (; active; list.count++) {
            int unit = first + kb_pop_lowest(&active);
            list.index[list.count] = (uint32_t)unit;
            list.value[list.count] = sums[unit];
        }
    }
    out->count = list.count;
}

const kb_kernels kb_kernels_neon = {
    "neon",  runs_here, compare_bit_by_bit, patch, fix, activate, gather, scatter,
    project, step,      multiply,           NULL};

#endif
