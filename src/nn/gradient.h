// Gradients of a net, summed over many inputs.
#pragma once

#include "nn/net.h"

// The first layer's gradient is patched as its sums are. A trail keeps the running total of the
// deltas; a row is charged that total when its input comes on and credited when it goes off, and
// so gets the deltas of just the inputs in between. Start it as zeros.
typedef kb_sums kb_trail;

// Adds the gradient for one run to `gradient`, which is laid out as the parameters are.
// `slopes` is the loss's derivative by each of the KB_OUTPUTS outputs.
void kb_gradient_add(const kb_net *net, float *gradient, kb_trail *trail, const kb_input *input,
                     kb_pass *pass, const float *slopes);

// Credits the rows that are still on, which completes the gradient, and zeroes the trail.
void kb_trail_close(const kb_net *net, float *gradient, kb_trail *trail);
