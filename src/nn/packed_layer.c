#include "nn/packed_layer.h"

#include "nn/kernels/half.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    float least, step;
} row_scale;

static void unpack(const uint8_t *bytes, const row_scale *scales, const kb_tensor *layer) {
    kb_half *weight = layer->data;
    for (const row_scale *scale = scales; scale < scales + layer->rows; scale++) {
        kb_half values[UINT8_MAX + 1]; // fewer than a wide row has weights
        for (int byte = 0; byte <= UINT8_MAX; byte++)
            values[byte] = kb_half_from_float(scale->least + scale->step * (float)byte);
        for (size_t i = 0; i < layer->columns; i++)
            *weight++ = values[*bytes++];
    }
}

bool kb_layer_read(const kb_tensor_file *file, const kb_tensor *layer, kb_error *error) {
    kb_tensor bytes = *layer, scales = {"", sizeof(float), layer->rows, 2, NULL};
    snprintf(scales.name, sizeof scales.name, "%.24s.scales", layer->name);
    if (!json_object_get(file->header, scales.name))
        return kb_tensors_read(file, layer, error);
    bytes.bytes_each = 1;
    bytes.data = malloc(layer->rows * layer->columns);
    scales.data = malloc(layer->rows * sizeof(row_scale));
    bool ok = ((bytes.data && scales.data) || kb_no_memory(error)) &&
              kb_tensors_read(file, &bytes, error) && kb_tensors_read(file, &scales, error);
    if (ok)
        unpack(bytes.data, scales.data, layer);
    free(bytes.data);
    free(scales.data);
    return ok;
}
