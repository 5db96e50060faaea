// A net file may hold a layer's weights in a byte each, beside a scale for each row.
#pragma once

#include "nn/safetensors.h"

// kb_tensors_read for a layer of F16 weights, whether or not the file has it packed.
bool kb_layer_read(const kb_tensor_file *file, const kb_tensor *layer, kb_error *error);
