// Gradients of a net, summed over many inputs.
#pragma once

#include "nn/net.h"

// The first layer's gradient is patched as its sums are. An accumulator keeps the running total of
// the deltas; a row is charged that total when its input comes on and credited when it goes off,
// and so gets the deltas of just the inputs in between. Start it as zeros.
typedef struct {
    _Alignas(64) float sums[KB_MAX_WIDTH];
    uint64_t words[KB_MAX_INPUT_WORDS];
} kb_gradient_accumulator;

// Adds the gradient for one run to `gradient`, which is laid out as the parameters are.
// `slopes` is the loss's derivative by each of the outputs. The loss also has `sparsity_penalty`
// times the sum of the first layer's activations: the fewer are on, the faster the net.
void kb_gradient_add(const kb_net *net, float *gradient, kb_gradient_accumulator *deltas,
                     const kb_input *input, kb_pass *pass, const float *slopes,
                     float sparsity_penalty);

// Credits the rows that are still on, which completes the gradient, and zeroes the deltas.
void kb_gradient_close(const kb_net *net, float *gradient, kb_gradient_accumulator *deltas);
