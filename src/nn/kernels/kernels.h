// The loops that nets spend their time in, once for each instruction set. Every layer takes a
// sparse input, so a matrix is rows of `width` numbers, one row for each input.
#pragma once

#include "nn/kernels/half.h"
#include <stddef.h>

#define KB_MAX_WIDTH 1024
#define KB_LANES 16       // widths and counts are multiples of this
#define KB_FIXED_LANES 32 // and the first layer's width of this

// The first two layers work in 16-bit fixed point, which is quicker and lets no rounding build up.
// Sums wrap, so they may pass outside their range of ±32 on the way.
typedef uint16_t kb_fixed;
#define KB_FIXED_ONE 1024.0F

// The inputs of a layer that are not zero. The arrays have KB_LANES places to spare.
typedef struct {
    uint32_t *index;
    float *value;
    int count;
} kb_sparse;

// The same in fixed point, with KB_FIXED_LANES places to spare.
typedef struct {
    uint16_t *index;
    int16_t *value;
    int count;
} kb_fixed_sparse;

// An input that has come on or gone off: twice its index, and one more if it has gone off. A list
// of them has KB_FIXED_LANES places to spare.
typedef uint16_t kb_change;

// Rows of weights in a byte each, which are half as much to read. A weight is its row's `least`
// plus its byte times the row's `step`. A row's first half is in the low bytes of its pairs, and
// the rest in the high ones.
typedef struct {
    kb_fixed least, step;
} kb_byte_scale;

typedef struct {
    uint16_t *pairs;
    kb_byte_scale *scales; // by kb_change, so negative for an input that goes off
} kb_byte_rows;

static inline int kb_pairs_in_row(int width) {
    return (width / 2 + KB_FIXED_LANES - 1) / KB_FIXED_LANES * KB_FIXED_LANES;
}

typedef struct {
    float rate; // with the corrections for the first steps worked in
    float keep_mean, keep_square, keep_weight, epsilon;
} kb_adam;

// A run of parameters under training.
typedef struct {
    float *exact, *mean, *square;
    kb_half *rounded;
} kb_parameters;

static inline kb_parameters kb_parameters_from(const kb_parameters *all, size_t first) {
    return (kb_parameters){all->exact + first, all->mean + first, all->square + first,
                           all->rounded + first};
}

// A matrix of floats that may be stored transposed.
typedef struct {
    const float *at;
    size_t down, across; // the steps to the next row and column
} kb_strided;

#define KB_NEAR 16
#define KB_TILE_ROWS 4
#define KB_PANEL_WIDTH 64

typedef struct {
    const char *name;
    bool (*runs_here)(void);
    // Lists the bits that differ, and returns how many do.
    int (*compare)(const uint64_t *from, const uint64_t *to, int words, kb_change *out);
    // Which of KB_NEAR runs of words, one after another, differs from `to` in the fewest bits.
    int (*nearest)(const uint64_t *runs, const uint64_t *to, int words);
    // Adds to `sums` the row of each input that has come on, and subtracts those of the others.
    void (*patch)(kb_fixed *sums, const kb_fixed *rows, int width, const kb_change *changes,
                  int count);
    // The same from bytes. It may change `sums` up to twice kb_pairs_in_row.
    void (*patch_bytes)(kb_fixed *sums, const kb_byte_rows *rows, int width,
                        const kb_change *changes, int count);
    void (*round_to_bytes)(const kb_byte_rows *to, const kb_half *from, int rows, int width);
    void (*fix)(kb_fixed *to, const kb_half *from, size_t count);
    // to += from * scale, number by number.
    void (*add_scaled)(float *to, const kb_fixed *from, const float *scales, int width);
    // As `activate` and `gather`. The inputs are taken in pairs, so an odd list must be followed by
    // a value of zero, and the width is rounded up to KB_FIXED_LANES.
    void (*activate_fixed)(const kb_fixed *sums, int width, kb_fixed_sparse *out);
    void (*gather_fixed)(float *sums, const kb_fixed *rows, int width, const kb_fixed_sparse *in);
    // Lists the sums above zero: ReLU.
    void (*activate)(const float *sums, int width, kb_sparse *out);
    // sums = the total of value * row over the inputs.
    void (*gather)(float *sums, const kb_half *rows, int width, const kb_sparse *in);
    // row += value * delta, for each input.
    void (*scatter)(float *rows, int width, const float *delta, const kb_sparse *in);
    // `scatter` into the rows' gradient, and out[index] = row . delta, for each input.
    void (*backward)(float *out, float *gradient, const kb_half *rows, int width,
                     const float *delta, const kb_sparse *in);
    // One step of AdamW against `gradient`, which it sets back to zero.
    void (*step)(const kb_parameters *parameters, float *gradient, size_t count,
                 const kb_adam *adam);
    // out += left * panel. The panel has `depth` rows that lie KB_PANEL_WIDTH apart, and those of
    // `out` lie `stride` apart. `rows` is a multiple of KB_TILE_ROWS.
    void (*multiply)(float *out, size_t stride, const kb_strided *left, const float *panel,
                     int rows, int depth, int columns);
} kb_kernels;

// All that are compiled in, fastest first; NULL past the last.
const kb_kernels *kb_kernels_at(int index);

// The fastest that this CPU runs.
const kb_kernels *kb_kernels_best(void);
