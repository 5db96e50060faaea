// Kernels for WebAssembly's 128-bit SIMD, which has no halves and no fused multiply-add.
#include "nn/kernels.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define TARGET
#define WIDE 4
#define BLOCK 8
typedef float vec __attribute__((vector_size(16)));

#define load(at) ((vec)wasm_v128_load(at))
#define store(at, v) wasm_v128_store(at, (v128_t)(v))
#define load_fixed(at) ((vec)wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(at)))
#define splat(v) ((vec)wasm_f32x4_splat(v))
#define fmadd(a, b, c) ((a) * (b) + (c))
#define root(v) ((vec)wasm_f32x4_sqrt((v128_t)(v)))

// As kb_half_to_float. The mask drops the copies of the sign that widening makes.
static inline vec load_half(const kb_half *at) {
    v128_t bits = wasm_i32x4_shl(wasm_i32x4_load16x4(at), 13);
    return (vec)wasm_v128_and(bits, wasm_u32x4_splat(0x8fffffff)) * 0x1p112F;
}

static inline void store_half(kb_half *at, vec v) {
    for (int i = 0; i < WIDE; i++)
        at[i] = kb_half_from_float(v[i]);
}

static inline void store_fixed(kb_fixed *at, vec v) {
    v128_t whole = wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest((v128_t)v));
    wasm_v128_store64_lane(at, wasm_i16x8_shuffle(whole, whole, 0, 2, 4, 6, 0, 2, 4, 6), 0);
}

static inline float total(vec v) {
    return (v[0] + v[2]) + (v[1] + v[3]);
}

#include "nn/kernel_loops.h"

// A runtime without SIMD does not load the module at all.
static bool runs_here(void) {
    return true;
}

// One bit for each of 16 sums, set where it is above zero.
static inline uint64_t above_zero(const float *sums) {
    v128_t above[4];
    UNROLLED for (int i = 0; i < 4; i++) above[i] = (v128_t)(load(sums + i * WIDE) > splat(0));
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(above[0], above[1]),
                                                      wasm_i16x8_narrow_i32x4(above[2], above[3])));
}

static void activate(const float *sums, int width, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    for (int first = 0; first < width; first += 64) {
        uint64_t active = 0;
        for (int at = 0; at < kb_min(64, width - first); at += KB_LANES)
            active |= above_zero(sums + first + at) << at;
        for (; active; list.count++) {
            int index = first + kb_pop_lowest(&active);
            list.index[list.count] = (uint32_t)index;
            list.value[list.count] = sums[index];
        }
    }
    out->count = list.count;
}

LOOP void floats_block(int n, int at, float *sums, const float *rows, int width, kb_sparse in) {
    vec sum[BLOCK];
    UNROLLED for (int j = 0; j < n; j++) sum[j] = splat(0);
    for (int i = 0; i < in.count; i++) {
        const float *row = rows + (size_t)in.index[i] * (size_t)width + at;
        vec value = splat(in.value[i]);
        UNROLLED for (int j = 0; j < n; j++) sum[j] += value * load(row + j * WIDE);
    }
    UNROLLED for (int j = 0; j < n; j++) store(sums + at + j * WIDE, sum[j]);
}

static void gather_floats(float *sums, const float *rows, int width, const kb_sparse *in) {
    IN_BLOCKS(width, WIDE, floats_block, sums, rows, width, *in)
}

const kb_kernels kb_kernels_wasm = {
    "wasm",  runs_here, compare_bit_by_bit, patch, fix, activate, gather, scatter,
    project, step,      gather_floats};

#endif
