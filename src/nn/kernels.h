// The loops that nets spend their time in, once for each instruction set. Every layer takes a
// sparse input, so a matrix is rows of `width` numbers, one row for each input.
#pragma once

#include "nn/half.h"
#include <stddef.h>

#define KB_LANES 16 // widths and counts are multiples of this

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

typedef struct {
    const char *name;
    bool (*runs_here)(void);
    // Lists the bits that differ, as +1 where `to` has them and -1 where `from` does.
    void (*compare)(const uint64_t *from, const uint64_t *to, int words, kb_sparse *out);
    // Lists the sums above zero: ReLU.
    void (*activate)(const float *sums, int width, kb_sparse *out);
    // sums += value * row, for each input.
    void (*gather)(float *sums, const kb_half *rows, int width, const kb_sparse *in);
    // row += value * delta, for each input.
    void (*scatter)(float *rows, int width, const float *delta, const kb_sparse *in);
    // out[index] = row . delta, for each input.
    void (*project)(float *out, const kb_half *rows, int width, const float *delta,
                    const kb_sparse *in);
    // One step of AdamW against `gradient`, which it sets back to zero.
    void (*step)(const kb_parameters *parameters, float *gradient, size_t count,
                 const kb_adam *adam);
} kb_kernels;

// All that are compiled in, fastest first; NULL past the last.
const kb_kernels *kb_kernels_at(int index);

// The fastest that this CPU runs.
const kb_kernels *kb_kernels_best(void);
