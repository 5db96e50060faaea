// Kernels for WebAssembly's 128-bit SIMD, which has no halves and no fused multiply-add.
#include "nn/net.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define TARGET
#define WIDE 4
#define FIXED_WIDE 8
#define BLOCK 8
#define OWN_PATCH
typedef float vec __attribute__((vector_size(16), aligned(4)));

#define load(at) ((vec)wasm_v128_load(at))
#define store(at, v) wasm_v128_store(at, (v128_t)(v))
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

// By the upper half of each lane, since clang converts 16-bit numbers one at a time.
static inline vec load_fixed(const kb_fixed *at) {
    return (vec)wasm_f32x4_convert_i32x4(wasm_i32x4_shl(wasm_u32x4_load16x4(at), 16)) * 0x1p-16F;
}

typedef struct {
    v128_t low, high;
} long_vec;

static inline long_vec add_products(long_vec sum, const kb_fixed *one, const kb_fixed *other,
                                    const int16_t *values) {
    v128_t a = wasm_v128_load(one), b = wasm_v128_load(other);
    v128_t pair = wasm_v128_load32_splat(values);
    v128_t low = wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    v128_t high = wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
    return (long_vec){wasm_i32x4_add(sum.low, wasm_i32x4_dot_i16x8(low, pair)),
                      wasm_i32x4_add(sum.high, wasm_i32x4_dot_i16x8(high, pair))};
}

static inline void store_long(float *at, long_vec sum, float scale) {
    store(at, (vec)wasm_f32x4_convert_i32x4(sum.low) * scale);
    store(at + WIDE, (vec)wasm_f32x4_convert_i32x4(sum.high) * scale);
}

static inline uint64_t above_zero(const float *sums) {
    v128_t above[4];
    for (int i = 0; i < 4; i++)
        above[i] = (v128_t)(load(sums + i * WIDE) > splat(0));
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(above[0], above[1]),
                                                      wasm_i16x8_narrow_i32x4(above[2], above[3])));
}

static inline uint64_t fixed_above_zero(const kb_fixed *sums) {
    uint64_t active = 0;
    for (int at = 0; at < KB_FIXED_LANES; at += 2 * FIXED_WIDE) {
        v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_v128_load(sums + at),
                                               wasm_v128_load(sums + at + FIXED_WIDE));
        active |= (uint64_t)wasm_i8x16_bitmask(wasm_i8x16_gt(bytes, wasm_i8x16_splat(0))) << at;
    }
    return active;
}

#include "nn/kernels/bit_by_bit.h"

// A runtime without SIMD does not load the module at all.
static bool runs_here(void) {
    return true;
}

// A block of sums in registers is slow here: V8 loads all of a block before it adds any, and runs
// out of registers. So `patch` sweeps the whole width, a few rows at a time.
enum { PAIRS_A_SWEEP = 2, VECTORS_A_STEP = KB_LANES / WIDE };

// Adds the first few rows of one list, and subtracts those of the other.
LOOP void sweep_fixed(fixed_vec *sums, int vectors, const fixed_vec **added,
                      const fixed_vec **taken) {
    const fixed_vec *plus[PAIRS_A_SWEEP], *minus[PAIRS_A_SWEEP];
    memcpy(plus, added, sizeof plus);
    memcpy(minus, taken, sizeof minus);
    for (int at = 0; at < vectors; at += VECTORS_A_STEP) {
        UNROLLED for (int j = 0; j < VECTORS_A_STEP; j++) {
            fixed_vec sum = (sums + at)[j];
            UNROLLED for (int r = 0; r < PAIRS_A_SWEEP; r++) sum +=
                (plus[r] + at)[j] - (minus[r] + at)[j];
            (sums + at)[j] = sum;
        }
    }
}

static void patch(kb_fixed *sums, const kb_fixed *rows, int width, const kb_change *changes,
                  int count) {
    static const fixed_vec zeros[KB_MAX_WIDTH / FIXED_WIDE];
    const fixed_vec *added[KB_MAX_INPUT_WORDS * 64 + PAIRS_A_SWEEP], *taken[KB_COUNT(added)];
    int adds = 0, takes = 0;
    for (int i = 0; i < count; i++) {
        added[adds] = taken[takes] = (const fixed_vec *)(rows + changes[i] / 2 * (size_t)width);
        adds += changes[i] % 2 == 0;
        takes = i + 1 - adds;
    }
    int pairs = (kb_max(adds, takes) + PAIRS_A_SWEEP - 1) / PAIRS_A_SWEEP * PAIRS_A_SWEEP;
    while (adds < pairs)
        added[adds++] = zeros;
    while (takes < pairs)
        taken[takes++] = zeros;
    for (int first = 0; first < pairs; first += PAIRS_A_SWEEP)
        sweep_fixed((fixed_vec *)sums, width / FIXED_WIDE, added + first, taken + first);
}

const kb_kernels kb_kernels_wasm = KERNELS("wasm");

#endif
