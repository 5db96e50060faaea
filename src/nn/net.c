#include "nn/net.h"

#include <stdlib.h>

void *kb_aligned_zeros(size_t bytes) {
    bytes = (bytes + 63) / 64 * 64;
    void *memory = aligned_alloc(64, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static kb_layer add_layer(kb_net *net, int inputs, int width) {
    kb_layer layer = {net->size, inputs, width};
    net->size += (size_t)(inputs + 1) * (size_t)width;
    return layer;
}

bool kb_net_create(kb_net *net, const kb_shape *shape) {
    *net = (kb_net){.shape = *shape, .kernels = kb_kernels_best()};
    net->first = add_layer(net, shape->words * 64, shape->widths[0]);
    for (int stack = 0; stack < shape->stacks; stack++)
        for (int i = 0; i < KB_STACK_LAYERS; i++)
            net->stacks[stack][i] = add_layer(net, shape->widths[i], shape->widths[i + 1]);
    net->parameters = kb_aligned_zeros(net->size * sizeof(kb_half));
    return net->parameters != NULL;
}

void kb_net_free(kb_net *net) {
    free(net->parameters);
    net->parameters = NULL;
}

// Adds the input that is always 1, whose row holds the biases.
static void add_bias(kb_sparse *inputs, const kb_layer *layer) {
    inputs->index[inputs->count] = (uint32_t)layer->inputs;
    inputs->value[inputs->count++] = 1;
}

static void run_layer(const kb_net *net, const kb_layer *layer, kb_sparse *inputs, float *sums) {
    add_bias(inputs, layer);
    memset(sums, 0, (size_t)layer->width * sizeof *sums);
    net->kernels->gather(sums, net->parameters + layer->offset, layer->width, inputs);
}

void kb_sums_reset(kb_sums *sums, const kb_net *net) {
    memset(sums->words, 0, sizeof sums->words);
    run_layer(net, &net->first, &(kb_sparse){(uint32_t[1]){0}, (float[1]){0}, 0}, sums->sums);
}

static void patch(const kb_net *net, kb_sums *sums, const kb_input *input) {
    uint32_t index[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    float value[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    kb_sparse changes = {index, value, 0};
    net->kernels->compare(sums->words, input->words, net->shape.words, &changes);
    net->kernels->gather(sums->sums, net->parameters, net->first.width, &changes);
    memcpy(sums->words, input->words, sizeof sums->words);
}

void kb_net_run(const kb_net *net, kb_sums *sums, const kb_input *input, kb_pass *pass) {
    _Alignas(64) float hidden[KB_MAX_WIDTH];
    patch(net, sums, input);
    for (int i = 0; i < KB_STACK_LAYERS; i++) {
        const kb_layer *layer = &net->stacks[input->stack][i];
        kb_sparse active = {pass->index[i], pass->value[i], 0};
        net->kernels->activate(i == 0 ? sums->sums : hidden, layer->inputs, &active);
        run_layer(net, layer, &active, i == KB_STACK_LAYERS - 1 ? pass->outputs : hidden);
        pass->count[i] = active.count;
    }
}
