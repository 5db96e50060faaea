#include "nn/gradient.h"

static void move_deltas(const kb_net *net, float *gradient, kb_gradient_accumulator *deltas,
                        const uint64_t *words) {
    uint32_t index[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    float value[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    kb_sparse changes = {index, value, 0};
    net->kernels->compare(words, deltas->words, net->shape.words, &changes);
    net->kernels->scatter(gradient, net->first.width, deltas->sums, &changes);
    memcpy(deltas->words, words, sizeof deltas->words);
}

void kb_gradient_add(const kb_net *net, float *gradient, kb_gradient_accumulator *deltas,
                     const kb_input *input, kb_pass *pass, const float *slopes,
                     float sparsity_penalty) {
    _Alignas(64) float buffers[2][KB_MAX_WIDTH];
    const float *delta = slopes;
    for (int i = KB_STACK_LAYERS - 1; i >= 0; i--) {
        const kb_layer *layer = &net->stacks[input->stack][i];
        kb_sparse active = {pass->index[i], pass->value[i], pass->count[i]};
        float *below = buffers[i % 2];
        net->kernels->scatter(gradient + layer->offset, layer->width, delta, &active);
        active.count--; // the bias comes last, and has no unit below it
        memset(below, 0, (size_t)layer->inputs * sizeof *below);
        net->kernels->project(below, net->parameters + layer->offset, layer->width, delta, &active);
        delta = below;
    }
    move_deltas(net, gradient, deltas, input->words);
    for (int i = 0; i < pass->count[0] - 1; i++)
        deltas->sums[pass->index[0][i]] += delta[pass->index[0][i]] + sparsity_penalty;
}

void kb_gradient_close(const kb_net *net, float *gradient, kb_gradient_accumulator *deltas) {
    static const uint64_t none[KB_MAX_INPUT_WORDS];
    move_deltas(net, gradient, deltas, none);
    float *biases = gradient + (size_t)net->first.inputs * (size_t)net->first.width;
    for (int i = 0; i < net->first.width; i++) {
        biases[i] += deltas->sums[i];
        deltas->sums[i] = 0;
    }
}
