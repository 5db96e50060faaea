// A small ReLU net over a set of input bits. A wide first layer is followed by one of several
// stacks of three narrow ones. The first layer's sums are kept, and patched for each new input.
#pragma once

#include "interface/features.h"
#include "nn/kernels/kernels.h"

#define KB_STACK_LAYERS 3
#define KB_MAX_STACKS 16
#define KB_OUTPUTS KB_LANES // of a net that scores moves
#define KB_MAX_OUTPUTS 64

typedef struct {
    int words, stacks;
    int widths[KB_STACK_LAYERS + 1]; // see KB_LANES; the last is that of the outputs
} kb_shape;

// Where a layer lies among a net's parameters: a row for each input, then a row of biases.
typedef struct {
    size_t offset;
    int inputs, width;
} kb_layer;

static inline size_t kb_layer_size(const kb_layer *layer) {
    return (size_t)(layer->inputs + 1) * (size_t)layer->width;
}

// Reading a net changes nothing in it, so threads may share one.
typedef struct {
    kb_shape shape;
    kb_layer first, stacks[KB_MAX_STACKS][KB_STACK_LAYERS];
    size_t size; // of the parameters
    kb_half *parameters;
    kb_fixed *fixed;    // the same again, for the first two layers to be run with
    kb_byte_rows bytes; // the first layer's weights in place of those, after kb_net_use_bytes
    const kb_kernels *kernels;
} kb_net;

// The first layer's sums for the last input.
typedef struct {
    _Alignas(64) kb_fixed sums[KB_MAX_WIDTH];
    uint64_t words[KB_MAX_INPUT_WORDS];
} kb_accumulator;

// One run through a net: its outputs, and the activations that a gradient needs.
typedef struct {
    _Alignas(64) float outputs[KB_MAX_OUTPUTS];
    int count[KB_STACK_LAYERS]; // of each layer's units that are on, and one for the biases above
    uint16_t first_index[KB_MAX_WIDTH + KB_FIXED_LANES];
    int16_t first_value[KB_MAX_WIDTH + KB_FIXED_LANES];
    uint32_t index[KB_STACK_LAYERS - 1][KB_MAX_WIDTH + KB_LANES]; // from the second layer on
    float value[KB_STACK_LAYERS - 1][KB_MAX_WIDTH + KB_LANES];
} kb_pass;

// Zeroed memory on a cache line's boundary, for free(). NULL if there is none.
void *kb_aligned_zeros(size_t bytes);

// A net of zeros. False if there is no memory.
bool kb_net_create(kb_net *net, const kb_shape *shape);
void kb_net_free(kb_net *net);

// From now on the first layer's weights are rounded to bytes. That is faster, and turns up to three
// in a hundred choices, between moves that are about equal. False if there is no memory.
bool kb_net_use_bytes(kb_net *net);

// Needed whenever the parameters have changed, before the net is run.
void kb_net_prepare(const kb_net *net);

// Starts the sums afresh, as is needed whenever the parameters have changed.
void kb_accumulator_reset(kb_accumulator *sums, const kb_net *net);

// Runs inputs that are alike, which is quicker together: a layer's rows serve all while they are in
// the cache.
void kb_net_run_all(const kb_net *net, kb_accumulator *sums, const kb_input *const *inputs,
                    int count, kb_pass *passes);

static inline void kb_net_run(const kb_net *net, kb_accumulator *sums, const kb_input *input,
                              kb_pass *pass) {
    kb_net_run_all(net, sums, &input, 1, pass);
}
