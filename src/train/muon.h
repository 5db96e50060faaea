// Muon: a layer steps along its momentum with all singular values made equal. A net's inputs are
// strongly correlated, and the directions that tell them apart then learn as fast as their mean.
#pragma once

#include "nn/net.h"

// Steps a hidden layer, and sets its gradient back to zero. `adam` gives the moments and the decay,
// which are kept as AdamW keeps them, so a run can change between the two. False without memory.
bool kb_muon_step(const kb_net *net, const kb_layer *layer, const kb_parameters *all,
                  float *gradient, float rate, const kb_adam *adam);

#define KB_SCRATCH_SQUARES 4

// Replaces a matrix by about the nearest with orthonormal columns. `rows` is a multiple of
// KB_TILE_ROWS, and `scratch` has room for rows + KB_SCRATCH_SQUARES * width more of them.
void kb_orthogonalise(const kb_kernels *kernels, float *matrix, int rows, int width,
                      float *scratch);
