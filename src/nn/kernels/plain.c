// Kernels in plain C, for any CPU.
#include "nn/kernels/kernels.h"

#define TARGET
#define WIDE 1
#define BLOCK 16
typedef float vec;

#define load(at) (*(at))
#define store(at, v) (*(at) = (v))
#define load_half(at) kb_half_to_float(*(at))
#define store_half(at, v) (*(at) = kb_half_from_float(v))
#define load_fixed(at) ((float)(int16_t)(*(at)))
#define store_fixed(at, v) (*(at) = (kb_fixed)lrintf(v))
#define splat(v) (v)
#define fmadd(a, b, c) ((a) * (b) + (c))
#define root sqrtf
#define total(v) (v)

#include "nn/kernels/loops.h"

static bool runs_here(void) {
    return true;
}

static void activate(const float *sums, int width, kb_sparse *out) {
    int count = 0;
    for (int i = 0; i < width; i++) {
        out->index[count] = (uint32_t)i;
        out->value[count] = sums[i];
        count += sums[i] > 0;
    }
    out->count = count;
}

const kb_kernels kb_kernels_plain = {
    "plain", runs_here, compare_bit_by_bit, patch, fix, activate, gather, scatter,
    project, step,      multiply,           NULL};
