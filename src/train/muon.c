#include "train/muon.h"

#include <stdlib.h>

#define NEWTON_SCHULZ_STEPS 5
#define DEPTH 128           // of a panel, which then fits the first-level cache
#define LEAST_SQUARES 1e-12 // below which a row has had no gradient, and is left out
#define ADAM_SIZE 0.2F      // of a typical step of Adam for each weight, in rates

// The product of `left`, whose numbers lie at the given strides, and the matrix `right`.
typedef struct {
    kb_strided left;
    const float *right;
    int rows, depth, width;
    bool symmetric; // so that only half need be worked out
} product;

// Fills in what lies right of the panels on the diagonal, from a few rows at a time.
static void mirror(float *square, size_t n) {
    for (size_t first = KB_PANEL_WIDTH; first < n; first += KB_LANES / 2)
        for (size_t i = 0; i < first / KB_PANEL_WIDTH * KB_PANEL_WIDTH; i++)
            for (size_t j = first; j < first + KB_LANES / 2; j++)
                square[i * n + j] = square[j * n + i];
}

static void multiply(const kb_kernels *kernels, const product *p, float *out) {
    _Alignas(64) float panel[DEPTH * KB_PANEL_WIDTH];
    size_t width = (size_t)p->width;
    memset(out, 0, (size_t)p->rows * width * sizeof *out);
    for (int from = 0; from < p->depth; from += DEPTH) {
        int depth = kb_min(DEPTH, p->depth - from);
        for (int at = 0; at < p->width; at += KB_PANEL_WIDTH) {
            int columns = kb_min(KB_PANEL_WIDTH, p->width - at), first = p->symmetric ? at : 0;
            for (size_t i = 0; i < (size_t)depth; i++)
                memcpy(panel + i * KB_PANEL_WIDTH, p->right + (from + i) * width + at,
                       (size_t)columns * sizeof *panel);
            kb_strided left = p->left;
            left.at += first * left.down + from * left.across;
            kernels->multiply(out + first * width + at, width, &left, panel, p->rows - first, depth,
                              columns);
        }
    }
    if (p->symmetric)
        mirror(out, width);
}

// Of two symmetric matrices that commute.
static void multiply_square(const kb_kernels *kernels, const float *left, const float *right, int n,
                            float *out) {
    multiply(kernels, &(product){{left, (size_t)n, 1}, right, n, n, n, true}, out);
}

// A step multiplies the matrix by this factor, which maps a singular value s to a s + b s^3 + c
// s^5. The coefficients, Keller Jordan's, lift small ones quickly and leave all between about 0.7
// and 1.2.
static void find_factor(const kb_kernels *kernels, const float *gram, int n, float *factor) {
    const float a = 3.4445F, b = -4.7750F, c = 2.0315F;
    multiply_square(kernels, gram, gram, n, factor);
    for (int i = 0; i < n * n; i++)
        factor[i] = b * gram[i] + c * factor[i];
    for (int i = 0; i < n; i++)
        factor[i * n + i] += a;
}

// The steps work on the small Gram matrix, and the tall matrix meets only their factors' product.
void kb_orthogonalise(const kb_kernels *kernels, float *matrix, int rows, int width,
                      float *scratch) {
    size_t n = (size_t)width, size = (size_t)rows * n;
    float *x = scratch, *gram = x + size, *factor = gram + n * n, *all = factor + n * n,
          *spare = all + n * n;
    double squares = 1e-30;
    for (size_t i = 0; i < size; i++)
        squares += matrix[i] * matrix[i];
    for (size_t i = 0; i < size; i++)
        x[i] = matrix[i] * (float)(1 / sqrt(squares));
    multiply(kernels, &(product){{x, 1, n}, x, width, rows, width, true}, gram);
    find_factor(kernels, gram, width, all);
    for (int step = 1; step < NEWTON_SCHULZ_STEPS; step++) {
        const float *last = step == 1 ? all : factor;
        multiply_square(kernels, last, gram, width, spare);
        multiply_square(kernels, spare, last, width, gram);
        find_factor(kernels, gram, width, factor);
        multiply_square(kernels, all, factor, width, spare);
        memcpy(all, spare, n * n * sizeof *all);
    }
    multiply(kernels, &(product){{x, n, 1}, all, rows, width, width, false}, matrix);
}

// Lists the rows that have had a gradient, with Nesterov's momentum of each.
static int gather_momentum(const kb_layer *layer, const float *mean, const float *gradient,
                           float keep, int *rows, float *matrix) {
    size_t width = (size_t)layer->width;
    int count = 0;
    for (int row = 0; row <= layer->inputs; row++, mean += width, gradient += width) {
        float *out = matrix + count * width;
        int moving = 0;
        for (size_t i = 0; i < width; i++) {
            out[i] = keep * keep * mean[i] + (1 - keep * keep) * gradient[i];
            moving |= out[i] * out[i] > (float)LEAST_SQUARES;
        }
        rows[count] = row;
        count += moving;
    }
    memset(matrix + count * width, 0, KB_TILE_ROWS * width * sizeof *matrix);
    return count;
}

bool kb_muon_step(const kb_net *net, const kb_layer *layer, const kb_parameters *all,
                  float *gradient, float rate, const kb_adam *adam) {
    size_t width = (size_t)layer->width, most = (size_t)layer->inputs + 1 + KB_TILE_ROWS;
    float *matrix =
        aligned_alloc(64, (2 * most + KB_SCRATCH_SQUARES * width) * width * sizeof *matrix);
    if (!matrix)
        return false;
    kb_parameters own = kb_parameters_from(all, layer->offset);
    int rows[KB_MAX_INPUT_WORDS * 64 + 1] = {0};
    int count =
        gather_momentum(layer, own.mean, gradient + layer->offset, adam->keep_mean, rows, matrix);
    int padded = (count + KB_TILE_ROWS - 1) / KB_TILE_ROWS * KB_TILE_ROWS;
    if (count > 0)
        kb_orthogonalise(net->kernels, matrix, padded, layer->width, matrix + most * width);
    float size = rate * ADAM_SIZE * sqrtf((float)kb_max(count, layer->width));
    for (int i = 0; i < count; i++)
        for (size_t j = 0; j < width; j++)
            own.exact[rows[i] * width + j] -= size * matrix[i * width + j];
    free(matrix);
    kb_adam moments = *adam;
    moments.rate = 0;
    net->kernels->step(&own, gradient + layer->offset, kb_layer_size(layer), &moments);
    return true;
}
