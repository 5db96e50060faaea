#include "nn/gradient.h"

static void move_deltas(const kb_net *net, float *gradient, kb_gradient_accumulator *trail,
                        const uint64_t *words) {
    uint32_t index[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    float value[KB_MAX_INPUT_WORDS * 64 + KB_LANES];
    kb_sparse changes = {index, value, 0};
    net->kernels->compare(words, trail->words, net->shape.words, &changes);
    net->kernels->scatter(gradient, net->first.width, trail->sums, &changes);
    memcpy(trail->words, words, sizeof trail->words);
}

void kb_gradient_add(const kb_net *net, float *gradient, kb_gradient_accumulator *trail,
                     const kb_input *input, kb_pass *pass, const float *slopes,
                     float sparsity_penalty) {
    _Alignas(64) float deltas[2][KB_MAX_WIDTH];
    const float *delta = slopes;
    for (int i = KB_STACK_LAYERS - 1; i >= 0; i--) {
        const kb_layer *layer = &net->stacks[input->stack][i];
        kb_sparse active = {pass->index[i], pass->value[i], pass->count[i]};
        float *below = deltas[i % 2];
        net->kernels->scatter(gradient + layer->offset, layer->width, delta, &active);
        active.count--; // the bias comes last, and has no unit below it
        memset(below, 0, (size_t)layer->inputs * sizeof *below);
        net->kernels->project(below, net->parameters + layer->offset, layer->width, delta, &active);
        delta = below;
    }
    move_deltas(net, gradient, trail, input->words);
    for (int i = 0; i < pass->count[0] - 1; i++)
        trail->sums[pass->index[0][i]] += delta[pass->index[0][i]] + sparsity_penalty;
}

void kb_gradient_accumulator_close(const kb_net *net, float *gradient,
                                   kb_gradient_accumulator *trail) {
    static const uint64_t none[KB_MAX_INPUT_WORDS];
    move_deltas(net, gradient, trail, none);
    float *biases = gradient + (size_t)net->first.inputs * (size_t)net->first.width;
    for (int i = 0; i < net->first.width; i++) {
        biases[i] += trail->sums[i];
        trail->sums[i] = 0;
    }
}
