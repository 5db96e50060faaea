// The loops that nets spend their time in, once for each instruction set. Every layer takes a
// sparse input, so a matrix is rows of `width` numbers, one row for each input.
#pragma once

#include "nn/kernels/half.h"
#include <stddef.h>

#define KB_LANES 16       // widths and counts are multiples of this
#define KB_FIXED_LANES 32 // and the first layer's width of this

// The first layer works in 16-bit fixed point, which is quicker and lets no rounding build up.
// Sums wrap, so they may pass outside their range of ±32 on the way.
typedef uint16_t kb_fixed;
#define KB_FIXED_ONE 1024.0F

// The inputs of a layer that are not zero. The arrays have KB_LANES places to spare.
typedef struct {
    uint32_t *index;
    float *value;
    int count;
} kb_sparse;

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

#define KB_TILE_ROWS 4
#define KB_PANEL_WIDTH 64

typedef struct {
    const char *name;
    bool (*runs_here)(void);
    // Lists the bits that differ, as +1 where `to` has them and -1 where `from` does.
    void (*compare)(const uint64_t *from, const uint64_t *to, int words, kb_sparse *out);
    // sums += value * row, for each input, whose value is +1 or -1. Writes the new sums to `real`
    // too.
    void (*patch)(kb_fixed *sums, const kb_fixed *rows, int width, const kb_sparse *in,
                  float *real);
    void (*fix)(kb_fixed *to, const kb_half *from, size_t count);
    // Lists the sums above zero: ReLU.
    void (*activate)(const float *sums, int width, kb_sparse *out);
    // sums = the total of value * row over the inputs.
    void (*gather)(float *sums, const kb_half *rows, int width, const kb_sparse *in);
    // row += value * delta, for each input.
    void (*scatter)(float *rows, int width, const float *delta, const kb_sparse *in);
    // out[index] = row . delta, for each input.
    void (*project)(float *out, const kb_half *rows, int width, const float *delta,
                    const kb_sparse *in);
    // One step of AdamW against `gradient`, which it sets back to zero.
    void (*step)(const kb_parameters *parameters, float *gradient, size_t count,
                 const kb_adam *adam);
    // out += left * panel. The panel has `depth` rows that lie KB_PANEL_WIDTH apart, and those of
    // `out` lie `stride` apart. `rows` is a multiple of KB_TILE_ROWS.
    void (*multiply)(float *out, size_t stride, const kb_strided *left, const float *panel,
                     int rows, int depth, int columns);
    // `gather` from a copy of the rows in floats, for at least one input. NULL unless reading
    // halves is slow.
    void (*gather_floats)(float *sums, const float *rows, int width, const kb_sparse *in);
} kb_kernels;

// All that are compiled in, fastest first; NULL past the last.
const kb_kernels *kb_kernels_at(int index);

// The fastest that this CPU runs.
const kb_kernels *kb_kernels_best(void);
