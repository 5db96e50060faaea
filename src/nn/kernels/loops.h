// The kernels that differ between instruction sets only in their vectors. The file that includes
// this defines TARGET, `vec` with WIDE floats, BLOCK (how many fit in registers: 8 or 16), and
// the operations that C has no operator for: load, store, load_half, store_half, load_fixed,
// store_fixed, splat, fmadd, root and total. For whole numbers it defines `long_vec`, which holds
// FIXED_WIDE sums of 32 bits, with add_products and store_long.
#pragma once

#include "base/bits.h"
#include "nn/kernels/kernels.h"

#define LOOP KB_INLINE TARGET

// Covers a row with blocks of up to `most` vectors, whose sizes are constants, so that each stays
// in registers.
#define IN_BLOCKS(most, width, lanes, block, ...)                                                  \
    for (int at = 0, n; at < (width); at += n * (lanes)) {                                         \
        int left = ((width)-at + (lanes)-1) / (lanes);                                             \
        if (left >= (most))                                                                        \
            block(n = (most), at, __VA_ARGS__);                                                    \
        else if (left >= (most) / 4 * 3)                                                           \
            block(n = (most) / 4 * 3, at, __VA_ARGS__);                                            \
        else if (left >= (most) / 3 * 2 && (most) % 3 == 0)                                        \
            block(n = (most) / 3 * 2, at, __VA_ARGS__);                                            \
        else if (left >= (most) / 2)                                                               \
            block(n = (most) / 2, at, __VA_ARGS__);                                                \
        else if (left >= 6)                                                                        \
            block(n = kb_min(6, most), at, __VA_ARGS__);                                           \
        else if (left >= (most) / 4)                                                               \
            block(n = (most) / 4, at, __VA_ARGS__);                                                \
        else if (left >= 2)                                                                        \
            block(n = 2, at, __VA_ARGS__);                                                         \
        else                                                                                       \
            block(n = 1, at, __VA_ARGS__);                                                         \
    }

// Given a count, clang would unroll before it knows `n`, and leave the block in memory.
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

// Keeps a vector that is used twice from being loaded twice.
#ifndef IN_REGISTER
#define IN_REGISTER(v)
#endif

LOOP void gather_block(int n, int at, float *sums, const kb_half *rows, int width, kb_sparse in) {
    vec sum[BLOCK];
    UNROLLED for (int j = 0; j < n; j++) sum[j] = splat(0);
    for (int i = 0; i < in.count; i++) {
        const kb_half *row = rows + (size_t)in.index[i] * (size_t)width + at;
        vec value = splat(in.value[i]);
        UNROLLED for (int j = 0; j < n; j++) sum[j] =
            fmadd(value, load_half(row + j * WIDE), sum[j]);
    }
    UNROLLED for (int j = 0; j < n; j++) store(sums + at + j * WIDE, sum[j]);
}

static TARGET void gather(float *sums, const kb_half *rows, int width, const kb_sparse *in) {
    IN_BLOCKS(BLOCK, width, WIDE, gather_block, sums, rows, width, *in)
}

// The compiler's own vectors do for whole numbers.
typedef kb_fixed fixed_vec __attribute__((vector_size(2 * FIXED_WIDE), aligned(2)));

#ifndef OWN_PATCH
LOOP void patch_block(int n, int at, kb_fixed *sums, const kb_fixed *rows, int width,
                      const kb_change *changes, int count) {
    fixed_vec sum[BLOCK];
    UNROLLED for (int j = 0; j < n; j++) sum[j] = ((fixed_vec *)(sums + at))[j];
    for (int i = 0; i < count; i++) {
        const fixed_vec *row = (const fixed_vec *)(rows + changes[i] / 2 * (size_t)width + at);
        kb_fixed sign = (kb_fixed)(1 - changes[i] % 2 * 2);
        UNROLLED for (int j = 0; j < n; j++) sum[j] += row[j] * sign;
    }
    UNROLLED for (int j = 0; j < n; j++)((fixed_vec *)(sums + at))[j] = sum[j];
}

static TARGET void patch(kb_fixed *sums, const kb_fixed *rows, int width, const kb_change *changes,
                         int count) {
    IN_BLOCKS(BLOCK, width, FIXED_WIDE, patch_block, sums, rows, width, changes, count)
}
#endif

#define BYTE_BLOCK (BLOCK == 16 ? 12 : 4)

// Whole pairs are summed, and the high bytes beside them. The low bytes' sum is what is left.
LOOP void patch_bytes_block(int n, int at, kb_fixed *sums, kb_byte_rows rows, int pairs,
                            const kb_change *changes, int count) {
    fixed_vec both[BYTE_BLOCK], high[BYTE_BLOCK];
    kb_fixed least = 0;
    UNROLLED for (int j = 0; j < n; j++) both[j] = high[j] = (fixed_vec){0};
    for (int i = 0; i < count; i++) {
        const fixed_vec *row =
            (const fixed_vec *)(rows.pairs + changes[i] / 2 * (size_t)pairs + at);
        kb_byte_scale scale = rows.scales[changes[i]];
        least += scale.least;
        UNROLLED for (int j = 0; j < n; j++) {
            fixed_vec pair = row[j];
            IN_REGISTER(pair);
            both[j] += pair * scale.step;
            high[j] += (pair >> 8) * scale.step;
        }
    }
    UNROLLED for (int j = 0; j < n; j++) {
        ((fixed_vec *)(sums + at))[j] += both[j] - (high[j] << 8) + least;
        ((fixed_vec *)(sums + pairs + at))[j] += high[j] + least;
    }
}

static TARGET void patch_bytes(kb_fixed *sums, const kb_byte_rows *rows, int width,
                               const kb_change *changes, int count) {
    int pairs = kb_pairs_in_row(width);
    IN_BLOCKS(BYTE_BLOCK, pairs, FIXED_WIDE, patch_bytes_block, sums, *rows, pairs, changes, count)
}

#define LONG_BLOCK 4

LOOP void gather_fixed_block(int n, int at, float *sums, const kb_fixed *rows, int width,
                             kb_fixed_sparse in) {
    long_vec sum[LONG_BLOCK];
    UNROLLED for (int j = 0; j < n; j++) sum[j] = (long_vec){0};
    for (int i = 0; i < in.count; i += 2) {
        const kb_fixed *one = rows + in.index[i] * (size_t)width + at;
        const kb_fixed *other = rows + in.index[i + 1] * (size_t)width + at;
        UNROLLED for (int j = 0; j < n; j++) sum[j] =
            add_products(sum[j], one + j * FIXED_WIDE, other + j * FIXED_WIDE, in.value + i);
    }
    UNROLLED for (int j = 0; j < n; j++)
        store_long(sums + at + j * FIXED_WIDE, sum[j], 1 / (KB_FIXED_ONE * KB_FIXED_ONE));
}

static TARGET void gather_fixed(float *sums, const kb_fixed *rows, int width,
                                const kb_fixed_sparse *in) {
    IN_BLOCKS(LONG_BLOCK, width, FIXED_WIDE, gather_fixed_block, sums, rows, width, *in)
}

static TARGET void add_scaled(float *to, const kb_fixed *from, const float *scales, int width) {
    for (int at = 0; at < width; at += WIDE)
        store(to + at, load(to + at) + load_fixed(from + at) * load(scales + at));
}

static TARGET void fix(kb_fixed *to, const kb_half *from, size_t count) {
    for (size_t i = 0; i < count; i += WIDE)
        store_fixed(to + i, load_half(from + i) * KB_FIXED_ONE);
}

static TARGET void round_to_bytes(const kb_byte_rows *to, const kb_half *from, int rows,
                                  int width) {
    _Alignas(64) int16_t row[KB_MAX_WIDTH] = {0};
    int pairs = kb_pairs_in_row(width);
    for (int r = 0; r < rows; r++, from += width) {
        fix((kb_fixed *)row, from, (size_t)width);
        int16_t least = 0, most = 0;
        for (int i = 0; i < width; i++) {
            least = row[i] < least ? row[i] : least;
            most = row[i] > most ? row[i] : most;
        }
        // From the halves again: whole numbers would often tie, and all round one way.
        int step = (most - least) / UINT8_MAX + 1;
        for (int i = 0; i < width; i += WIDE)
            store_fixed((kb_fixed *)row + i,
                        (load_half(from + i) * KB_FIXED_ONE - (float)least) * (1 / (float)step));
        for (int i = 0; i < pairs; i += FIXED_WIDE)
            *(fixed_vec *)(to->pairs + r * pairs + i) =
                *(fixed_vec *)(row + i) | *(fixed_vec *)(row + pairs + i) << 8;
        to->scales[2 * r] = (kb_byte_scale){(kb_fixed)least, (kb_fixed)step};
        to->scales[2 * r + 1] = (kb_byte_scale){(kb_fixed)-least, (kb_fixed)-step};
    }
}

LOOP void scatter_block(int n, int at, float *rows, int width, const float *delta, kb_sparse in) {
    vec part[BLOCK];
    UNROLLED for (int j = 0; j < n; j++) part[j] = load(delta + at + j * WIDE);
    for (int i = 0; i < in.count; i++) {
        float *row = rows + (size_t)in.index[i] * (size_t)width + at;
        vec value = splat(in.value[i]);
        UNROLLED for (int j = 0; j < n; j++)
            store(row + j * WIDE, fmadd(value, part[j], load(row + j * WIDE)));
    }
}

static TARGET void scatter(float *rows, int width, const float *delta, const kb_sparse *in){
    IN_BLOCKS(BLOCK, width, WIDE, scatter_block, rows, width, delta, *in)}

LOOP void backward_block(int n, int at, float *out, float *gradient, const kb_half *rows, int width,
                         const float *delta, kb_sparse in) {
    vec part[BLOCK];
    UNROLLED for (int j = 0; j < n; j++) part[j] = load(delta + at + j * WIDE);
    for (int i = 0; i < in.count; i++) {
        size_t unit = in.index[i], first = unit * (size_t)width + (size_t)at;
        vec value = splat(in.value[i]), sum = splat(0);
        UNROLLED for (int j = 0; j < n; j++) {
            float *own = gradient + first + j * WIDE;
            sum = fmadd(part[j], load_half(rows + first + j * WIDE), sum);
            store(own, fmadd(value, part[j], load(own)));
        }
        out[unit] = total(sum) + (at ? out[unit] : 0);
    }
}

static TARGET void backward(float *out, float *gradient, const kb_half *rows, int width,
                            const float *delta, const kb_sparse *in) {
    IN_BLOCKS(BLOCK, width, WIDE, backward_block, out, gradient, rows, width, delta, *in)
}

static TARGET void step(const kb_parameters *parameters, float *gradient, size_t count,
                        const kb_adam *adam) {
    const kb_parameters p = *parameters;
    const kb_adam a = *adam;
    // The moments of a rare input would decay into denormal numbers, which are slow.
    const float floor = 1e-16F;
    for (size_t i = 0; i < count; i += WIDE) {
        vec slope = load(gradient + i) + floor;
        vec mean = load(p.mean + i) * a.keep_mean + slope * (1 - a.keep_mean);
        vec square = load(p.square + i) * a.keep_square + slope * slope * (1 - a.keep_square);
        vec exact = load(p.exact + i) * a.keep_weight - mean * a.rate / (root(square) + a.epsilon);
        store(gradient + i, splat(0));
        store(p.mean + i, mean);
        store(p.square + i, square);
        store(p.exact + i, exact);
        store_half(p.rounded + i, exact);
    }
}

#define TILE_VECTORS (BLOCK / KB_TILE_ROWS)

LOOP void multiply_tile(int n, float *out, size_t stride, kb_strided left, const float *panel,
                        int depth) {
    vec sum[KB_TILE_ROWS][TILE_VECTORS];
    UNROLLED for (int i = 0; i < KB_TILE_ROWS; i++) {
        UNROLLED for (int j = 0; j < n; j++) sum[i][j] = load(out + i * stride + j * WIDE);
    }
    for (; depth > 0; depth--, panel += KB_PANEL_WIDTH, left.at += left.across) {
        UNROLLED for (int i = 0; i < KB_TILE_ROWS; i++) {
            vec value = splat(left.at[i * left.down]);
            UNROLLED for (int j = 0; j < n; j++) sum[i][j] =
                fmadd(value, load(panel + j * WIDE), sum[i][j]);
        }
    }
    UNROLLED for (int i = 0; i < KB_TILE_ROWS; i++) {
        UNROLLED for (int j = 0; j < n; j++) store(out + i * stride + j * WIDE, sum[i][j]);
    }
}

static TARGET void multiply(float *out, size_t stride, const kb_strided *left, const float *panel,
                            int rows, int depth, int columns) {
    kb_strided own = *left;
    for (; rows > 0; rows -= KB_TILE_ROWS, out += KB_TILE_ROWS * stride) {
        int at = 0;
        for (; at + TILE_VECTORS * WIDE <= columns; at += TILE_VECTORS * WIDE)
            multiply_tile(TILE_VECTORS, out + at, stride, own, panel + at, depth);
        for (; at < columns; at += WIDE)
            multiply_tile(1, out + at, stride, own, panel + at, depth);
        own.at += KB_TILE_ROWS * own.down;
    }
}

// The table of the kernels above, and of those that the including file defines.
#define KERNELS(name)                                                                              \
    {                                                                                              \
        name, runs_here, compare, nearest, patch, patch_bytes, round_to_bytes, fix, add_scaled,    \
            activate_fixed, gather_fixed, activate, gather, scatter, backward, step, multiply      \
    }
