#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "nn/net.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)

// Rows are read all over a large block, so it asks for huge pages.
void *kb_aligned_zeros(size_t bytes) {
    size_t unit = bytes >= HUGE_PAGE ? HUGE_PAGE : 64;
    void *memory;
    if (posix_memalign(&memory, unit, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (unit == HUGE_PAGE)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memset(memory, 0, bytes);
}

static kb_layer add_layer(kb_net *net, int inputs, int width) {
    kb_layer layer = {net->size, inputs, width};
    net->size += kb_layer_size(&layer);
    return layer;
}

bool kb_net_create(kb_net *net, const kb_shape *shape) {
    *net = (kb_net){.shape = *shape, .kernels = kb_kernels_best()};
    net->first = add_layer(net, shape->words * 64, shape->widths[0]);
    for (int stack = 0; stack < shape->stacks; stack++)
        for (int i = 0; i < KB_STACK_LAYERS; i++)
            net->stacks[stack][i] = add_layer(net, shape->widths[i], shape->widths[i + 1]);
    net->parameters = kb_aligned_zeros(net->size * sizeof(kb_half));
    net->fixed = kb_aligned_zeros(net->size * sizeof(kb_fixed));
    return net->parameters && net->fixed;
}

void kb_net_free(kb_net *net) {
    free(net->parameters);
    free(net->fixed);
    free(net->bytes.pairs);
    free(net->bytes.scales);
    *net = (kb_net){0};
}

bool kb_net_use_bytes(kb_net *net) {
    size_t rows = (size_t)net->first.inputs, pairs = (size_t)kb_pairs_in_row(net->first.width);
    net->bytes = (kb_byte_rows){kb_aligned_zeros(rows * pairs * sizeof(uint16_t)),
                                kb_aligned_zeros(2 * rows * sizeof(kb_byte_scale))};
    if (!net->bytes.pairs || !net->bytes.scales)
        return false;
    kb_net_prepare(net);
    return true;
}

void kb_net_prepare(const kb_net *net) {
    int rows = net->bytes.pairs ? net->first.inputs : 0;
    size_t rest = (size_t)rows * (size_t)net->first.width;
    net->kernels->round_to_bytes(&net->bytes, net->parameters, rows, net->first.width);
    net->kernels->fix(net->fixed + rest, net->parameters + rest, net->size - rest);
}

void kb_accumulator_reset(kb_accumulator *sums, const kb_net *net) {
    size_t width = (size_t)net->first.width;
    memset(sums->words, 0, sizeof sums->words);
    memcpy(sums->sums, net->fixed + (size_t)net->first.inputs * width, width * sizeof(kb_fixed));
}

static void run_first(const kb_net *net, kb_accumulator *sums, const kb_input *input,
                      kb_pass *pass) {
    kb_change changes[KB_MAX_INPUT_WORDS * 64 + KB_FIXED_LANES];
    int count = net->kernels->compare(sums->words, input->words, net->shape.words, changes);
    if (net->bytes.pairs)
        net->kernels->patch_bytes(sums->sums, &net->bytes, net->first.width, changes, count);
    else
        net->kernels->patch(sums->sums, net->fixed, net->first.width, changes, count);
    memcpy(sums->words, input->words, sizeof sums->words);
    kb_fixed_sparse active = {pass->first_index, pass->first_value, 0};
    net->kernels->activate_fixed(sums->sums, net->first.width, &active);
    // The biases' input is always 1, and a zero completes the last pair.
    active.index[active.count] = active.index[active.count + 1] = (uint16_t)net->first.width;
    active.value[active.count] = (int16_t)KB_FIXED_ONE;
    active.value[active.count + 1] = 0;
    pass->count[0] = active.count + 1;
}

// Runs a stack's layer at that depth.
static void run_later(const kb_net *net, const kb_layer *layer, int depth, kb_pass *pass) {
    _Alignas(64) float hidden[KB_MAX_WIDTH];
    bool last = depth == KB_STACK_LAYERS - 1;
    if (depth == 0)
        net->kernels->gather_fixed(
            hidden, net->fixed + layer->offset, layer->width,
            &(kb_fixed_sparse){pass->first_index, pass->first_value, pass->count[0]});
    else
        net->kernels->gather(
            last ? pass->outputs : hidden, net->parameters + layer->offset, layer->width,
            &(kb_sparse){pass->index[depth - 1], pass->value[depth - 1], pass->count[depth]});
    if (last)
        return;
    kb_sparse active = {pass->index[depth], pass->value[depth], 0};
    net->kernels->activate(hidden, layer->width, &active);
    active.index[active.count] = (uint32_t)layer->width;
    active.value[active.count] = 1;
    pass->count[depth + 1] = active.count + 1;
}

void kb_net_run_all(const kb_net *net, kb_accumulator *sums, const kb_input *const *inputs,
                    int count, kb_pass *passes) {
    for (int i = 0; i < count; i++)
        run_first(net, sums, inputs[i], &passes[i]);
    for (int depth = 0; depth < KB_STACK_LAYERS; depth++)
        for (int i = 0; i < count; i++)
            run_later(net, &net->stacks[inputs[i]->stack][depth], depth, &passes[i]);
}
