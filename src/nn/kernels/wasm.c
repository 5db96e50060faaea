// Kernels for WebAssembly's 128-bit SIMD, which has no halves and no fused multiply-add.
#include "nn/net.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define TARGET
#define WIDE 4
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

#include "nn/kernels/loops.h"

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

// A block of sums in registers is slow here: V8 loads all of a block before it adds any, and runs
// out of registers. So `patch` and `gather_floats` sweep the whole width, a few rows at a time.
enum { PAIRS_A_SWEEP = 2, ROWS_A_SWEEP = 4, VECTORS_A_STEP = KB_LANES / WIDE };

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

// Each sum goes by the upper half of a lane, since clang converts 16-bit numbers one at a time.
LOOP void unfix(float *real, const kb_fixed *sums, int width) {
    for (int at = 0; at < width; at += KB_FIXED_LANES) {
        UNROLLED for (int j = 0; j < KB_FIXED_LANES; j += WIDE) {
            v128_t raised = wasm_i32x4_shl(wasm_u32x4_load16x4(sums + at + j), 16);
            store(real + at + j, (vec)wasm_f32x4_convert_i32x4(raised) * (0x1p-16F / KB_FIXED_ONE));
        }
    }
}

static void patch(kb_fixed *sums, const kb_fixed *rows, int width, const kb_sparse *in,
                  float *real) {
    static const fixed_vec zeros[KB_MAX_WIDTH / FIXED_WIDE];
    const fixed_vec *added[KB_MAX_INPUT_WORDS * 64 + PAIRS_A_SWEEP], *taken[KB_COUNT(added)];
    const kb_sparse changes = *in;
    int adds = 0, takes = 0;
    for (int i = 0; i < changes.count; i++) {
        added[adds] = taken[takes] = (const fixed_vec *)(rows + changes.index[i] * (size_t)width);
        adds += changes.value[i] > 0;
        takes = i + 1 - adds;
    }
    int pairs = (kb_max(adds, takes) + PAIRS_A_SWEEP - 1) / PAIRS_A_SWEEP * PAIRS_A_SWEEP;
    while (adds < pairs)
        added[adds++] = zeros;
    while (takes < pairs)
        taken[takes++] = zeros;
    for (int first = 0; first < pairs; first += PAIRS_A_SWEEP)
        sweep_fixed((fixed_vec *)sums, width / FIXED_WIDE, added + first, taken + first);
    unfix(real, sums, width);
}

// Adds the rows of `n` inputs from `first` on.
LOOP void sweep_floats(int n, int first, vec *sums, const vec *rows, int vectors, kb_sparse in) {
    const vec *row[ROWS_A_SWEEP];
    vec value[ROWS_A_SWEEP];
    UNROLLED for (int r = 0; r < n; r++) {
        row[r] = rows + in.index[first + r] * (size_t)vectors;
        value[r] = splat(in.value[first + r]);
    }
    for (int at = 0; at < vectors; at += VECTORS_A_STEP) {
        UNROLLED for (int j = 0; j < VECTORS_A_STEP; j++) {
            vec sum = value[0] * (row[0] + at)[j];
            UNROLLED for (int r = 1; r < n; r++) sum += value[r] * (row[r] + at)[j];
            (sums + at)[j] = first ? (sums + at)[j] + sum : sum;
        }
    }
}

static void gather_floats(float *sums, const float *rows, int width, const kb_sparse *in) {
    const kb_sparse list = *in;
    int first = 1;
    sweep_floats(1, 0, (vec *)sums, (const vec *)rows, width / WIDE, list);
    for (; first + ROWS_A_SWEEP <= list.count; first += ROWS_A_SWEEP)
        sweep_floats(ROWS_A_SWEEP, first, (vec *)sums, (const vec *)rows, width / WIDE, list);
    for (; first < list.count; first++)
        sweep_floats(1, first, (vec *)sums, (const vec *)rows, width / WIDE, list);
}

const kb_kernels kb_kernels_wasm = {
    "wasm",  runs_here, compare_bit_by_bit, patch,        fix, activate, gather, scatter,
    project, step,      multiply,           gather_floats};

#endif
