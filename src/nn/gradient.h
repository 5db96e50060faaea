// Gradients of a net, summed over many inputs.
#pragma once

#include "base/rng.h"
#include "nn/net.h"

#define KB_QUEUED_RUNS 2048
#define KB_QUEUE_PANEL 128 // first-layer units at a time, whose totals then fit the second cache

// A run whose gradient has yet to reach the first two layers. Its lists end where the next begin.
typedef struct {
    int stack, parent;  // the earlier run whose input is most like its own, or -1
    int units, changes; // where its lists start
    float sparsity_penalty;
} kb_queued_run;

// The two large layers' gradients do not fit the cache beside the weights, so runs wait here and
// are added many at a time. Start it as zeros.
typedef struct {
    _Alignas(64)
        kb_fixed totals[KB_QUEUED_RUNS * KB_QUEUE_PANEL]; // of a panel's deltas, a row for each run
    float second_deltas[KB_QUEUED_RUNS * 128];            // the second layer's, likewise
    uint16_t index[KB_QUEUED_RUNS * 96];                  // the first layer's units that were on
    float value[KB_QUEUED_RUNS * 96];              // their activations, and later their deltas
    kb_change changes[KB_QUEUED_RUNS * 48];        // of each input from its parent's
    kb_change by_row[KB_QUEUED_RUNS * 48];         // the same, sorted, with runs for inputs
    uint64_t recent[KB_NEAR * KB_MAX_INPUT_WORDS]; // the last inputs
    kb_queued_run runs[KB_QUEUED_RUNS + 1];
    int count;
} kb_gradient_queue;

// The totals over earlier draws, which say what is small. Start it as zeros.
typedef struct {
    float squares, draws;
} kb_slope_sizes;

// Most slopes are too small to be worth their gradient. This draws whether to add that of `runs`
// runs, whose errors may cancel. Returns 0 if not, or else the weight that keeps the sum unbiased,
// by which it has multiplied the slopes.
float kb_gradient_draw(kb_slope_sizes *sizes, float (*slopes)[KB_OUTPUTS], int runs, kb_rng *rng);

// Adds the gradient for one run to `gradient`, which is laid out as the parameters are.
// `slopes` is the loss's derivative by each of the outputs. The loss also has `sparsity_penalty`
// times the sum of the first layer's activations: the fewer are on, the faster the net.
void kb_gradient_add(const kb_net *net, float *gradient, kb_gradient_queue *queue,
                     const kb_input *input, kb_pass *pass, const float *slopes,
                     float sparsity_penalty);

// Adds the runs that still wait, which completes the gradient.
void kb_gradient_close(const kb_net *net, float *gradient, kb_gradient_queue *queue);
