#include "nn/net.h"

#include <stdlib.h>

void *kb_aligned_zeros(size_t bytes) {
    bytes = (bytes + 63) / 64 * 64;
    void *memory = aligned_alloc(64, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static kb_layer add_layer(kb_net *net, int inputs, int width) {
    kb_layer layer = {net->size, inputs, width};
    net->size += kb_layer_size(&layer);
    return layer;
}

static size_t first_size(const kb_net *net) {
    return net->stacks[0][0].offset;
}

bool kb_net_create(kb_net *net, const kb_shape *shape) {
    *net = (kb_net){.shape = *shape, .kernels = kb_kernels_best()};
    net->first = add_layer(net, shape->words * 64, shape->widths[0]);
    for (int stack = 0; stack < shape->stacks; stack++)
        for (int i = 0; i < KB_STACK_LAYERS; i++)
            net->stacks[stack][i] = add_layer(net, shape->widths[i], shape->widths[i + 1]);
    net->parameters = kb_aligned_zeros(net->size * sizeof(kb_half));
    net->fixed = kb_aligned_zeros(first_size(net) * sizeof(kb_fixed));
    if (net->kernels->gather_floats)
        net->floats = kb_aligned_zeros((net->size - first_size(net)) * sizeof(float));
    return net->parameters && net->fixed && (net->floats || !net->kernels->gather_floats);
}

void kb_net_free(kb_net *net) {
    free(net->parameters);
    free(net->fixed);
    free(net->floats);
    *net = (kb_net){0};
}

void kb_net_prepare(const kb_net *net) {
    net->kernels->fix(net->fixed, net->parameters, first_size(net));
    for (size_t i = first_size(net); net->floats && i < net->size; i++)
        net->floats[i - first_size(net)] = kb_half_to_float(net->parameters[i]);
}

void kb_accumulator_reset(kb_accumulator *sums, const kb_net *net) {
    size_t width = (size_t)net->first.width;
    memset(sums->words, 0, sizeof sums->words);
    memcpy(sums->sums, net->fixed + (size_t)net->first.inputs * width, width * sizeof(kb_fixed));
}

static void patch(const kb_net *net, kb_accumulator *sums, const kb_input *input, float *real) {
    uint32_t index[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    float value[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    kb_sparse changes = {index, value, 0};
    net->kernels->compare(sums->words, input->words, net->shape.words, &changes);
    net->kernels->patch(sums->sums, net->fixed, net->first.width, &changes, real);
    memcpy(sums->words, input->words, sizeof sums->words);
}

void kb_net_run(const kb_net *net, kb_accumulator *sums, const kb_input *input, kb_pass *pass) {
    _Alignas(64) float hidden[KB_MAX_WIDTH];
    patch(net, sums, input, hidden);
    for (int i = 0; i < KB_STACK_LAYERS; i++) {
        const kb_layer *layer = &net->stacks[input->stack][i];
        float *out = i == KB_STACK_LAYERS - 1 ? pass->outputs : hidden;
        kb_sparse active = {pass->index[i], pass->value[i], 0};
        net->kernels->activate(hidden, layer->inputs, &active);
        active.index[active.count] = (uint32_t)layer->inputs; // the biases' input is always 1
        active.value[active.count++] = 1;
        if (net->floats)
            net->kernels->gather_floats(out, net->floats + (layer->offset - first_size(net)),
                                        layer->width, &active);
        else
            net->kernels->gather(out, net->parameters + layer->offset, layer->width, &active);
        pass->count[i] = active.count;
    }
}
