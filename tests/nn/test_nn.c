// Kernels against each other, and gradients against finite differences.
#include "nn/gradient.h"
#include "support/records.h"
#include <stdlib.h>

// Widths that need every size of block.
static const kb_shape shape = {.words = 3, .stacks = 2, .widths = {480, 112, 48, KB_OUTPUTS}};
#define INPUTS 5
#define SPARSITY_PENALTY 0.01F

static kb_net random_net(const kb_kernels *kernels) {
    kb_net net;
    kb_rng rng = kb_rng_from(1);
    assert_true(kb_net_create(&net, &shape));
    net.kernels = kernels;
    for (size_t i = 0; i < net.size; i++)
        net.parameters[i] = kb_half_from_float((float)(kb_rng_below(&rng, 257) - 128) / 1024);
    kb_net_prepare(&net);
    return net;
}

static kb_input input_at(int index) {
    kb_input input = {.stack = index % shape.stacks};
    for (int w = 0; w < shape.words; w++)
        input.words[w] = kb_mix(10 * index + w + 1) & kb_mix(w + 99);
    return input;
}

static float slope_at(int index, int output) {
    return (float)(kb_mix(100 * index + output) % 200) / 100 - 1;
}

// A loss that is linear in the outputs. Adds its gradient to `gradient`, if that is given, and
// notes in `pattern` which units were on.
static double loss_of(const kb_net *net, float *gradient, uint64_t *pattern) {
    static kb_accumulator sums;
    static kb_pass pass;
    static kb_gradient_queue trail;
    double loss = 0;
    *pattern = 0;
    kb_accumulator_reset(&sums, net);
    for (int i = 0; i < INPUTS; i++) {
        kb_input input = input_at(i);
        float slopes[KB_OUTPUTS];
        kb_net_run(net, &sums, &input, &pass);
        for (int o = 0; o < KB_OUTPUTS; o++)
            loss += (slopes[o] = slope_at(i, o)) * pass.outputs[o];
        for (int k = 0; k < pass.count[0] - 1; k++)
            loss += SPARSITY_PENALTY * (float)pass.first_value[k] / KB_FIXED_ONE;
        for (int layer = 0; layer < KB_STACK_LAYERS; layer++)
            *pattern = kb_mix(*pattern + (uint64_t)pass.count[layer]);
        if (gradient)
            kb_gradient_add(net, gradient, &trail, &input, &pass, slopes, SPARSITY_PENALTY);
    }
    if (gradient)
        kb_gradient_close(net, gradient, &trail);
    return loss;
}

static const kb_kernels *kernels_or_skip(void **state) {
    for (int i = 0; kb_kernels_at(i); i++)
        if (strcmp(kb_kernels_at(i)->name, *state) == 0 && kb_kernels_at(i)->runs_here())
            return kb_kernels_at(i);
    skip();
    return NULL;
}

static const kb_kernels *plain(void) {
    return kernels_or_skip(&(void *){"plain"});
}

static double loss_nudged(const kb_net *net, size_t index, float by, uint64_t *pattern) {
    kb_half before = net->parameters[index];
    net->parameters[index] = kb_half_from_float(kb_half_to_float(before) + by);
    kb_net_prepare(net);
    double loss = loss_of(net, NULL, pattern);
    net->parameters[index] = before;
    return loss;
}

// The loss is linear between kinks, so nudges that switch a unit are left out.
static int check_layer(const kb_net *net, const kb_layer *layer, const float *gradient,
                       kb_rng *rng) {
    const float step = 1.0F / 1024;
    int moving = 0;
    for (int n = 0; n < 24; n++) {
        int row = n < 6 ? layer->inputs : kb_rng_below(rng, layer->inputs);
        size_t index =
            layer->offset + (size_t)(row * layer->width + kb_rng_below(rng, layer->width));
        uint64_t above, below;
        double slope =
            (loss_nudged(net, index, step, &above) - loss_nudged(net, index, -step, &below)) /
            (2 * step);
        if (above == below) {
            assert_float_equal(slope, gradient[index], 2e-3);
            moving += fabs(slope) > 1e-2;
        }
    }
    return moving;
}

static void gradients_match_finite_differences(void **state) {
    kb_net net = random_net(kernels_or_skip(state));
    float *gradient = kb_aligned_zeros(net.size * sizeof(float));
    kb_rng rng = kb_rng_from(2);
    uint64_t pattern;
    loss_of(&net, gradient, &pattern);
    assert_true(check_layer(&net, &net.first, gradient, &rng) >= 3);
    for (int stack = 0; stack < shape.stacks; stack++)
        for (int i = 0; i < KB_STACK_LAYERS; i++)
            assert_true(check_layer(&net, &net.stacks[stack][i], gradient, &rng) >= 3);
    free(gradient);
    kb_net_free(&net);
}

// Closing after every run leaves nothing to share between runs, or to overflow.
static float *gradient_of(const kb_net *net, int runs, bool one_by_one) {
    static kb_accumulator sums;
    static kb_pass pass;
    static kb_gradient_queue queue;
    float *gradient = kb_aligned_zeros(net->size * sizeof(float));
    kb_accumulator_reset(&sums, net);
    for (int i = 0; i < runs; i++) {
        kb_input input = input_at(i % 5);
        input.words[i % shape.words] ^= kb_bit(i % 64);
        float slopes[KB_OUTPUTS] = {1, slope_at(i, 1)};
        kb_net_run(net, &sums, &input, &pass);
        kb_gradient_add(net, gradient, &queue, &input, &pass, slopes, SPARSITY_PENALTY);
        if (one_by_one || i == runs - 1)
            kb_gradient_close(net, gradient, &queue);
    }
    return gradient;
}

static void queued_gradients_equal_single_ones(void **state) {
    (void)state;
    kb_net net = random_net(kb_kernels_best());
    float *queued = gradient_of(&net, KB_QUEUED_RUNS + 100, false);
    float *single = gradient_of(&net, KB_QUEUED_RUNS + 100, true);
    double errors = 0, squares = 0;
    for (size_t i = 0; i < net.size; i++) {
        assert_float_equal(queued[i], single[i], 0.02);
        errors += pow(queued[i] - single[i], 2);
        squares += pow(single[i], 2);
    }
    assert_true(errors < 1e-7 * squares);
    free(queued);
    free(single);
    kb_net_free(&net);
}

// The loss and its gradient, and then the weights after a step.
static float *learn_once(const kb_kernels *kernels, double *loss, size_t *size) {
    kb_net net = random_net(kernels);
    uint64_t pattern;
    size_t n = *size = net.size;
    float *all = kb_aligned_zeros(5 * n * sizeof(float));
    kb_parameters parameters = {all + n, all + 2 * n, all + 3 * n, net.parameters};
    *loss = loss_of(&net, all, &pattern);
    for (size_t i = 0; i < n; i++) {
        parameters.exact[i] = kb_half_to_float(net.parameters[i]);
        all[4 * n + i] = all[i];
    }
    kernels->step(&parameters, all + 4 * n, n, &(kb_adam){0.01F, 0.9F, 0.99F, 0.5F, 0.1F});
    for (size_t i = 0; i < n; i++) {
        assert_true(all[4 * n + i] == 0);
        assert_int_equal(net.parameters[i], kb_half_from_float(parameters.exact[i]));
    }
    kb_net_free(&net);
    return all;
}

static void agrees_with_plain_c(void **state) {
    double loss, plain_loss;
    size_t size;
    float *found = learn_once(kernels_or_skip(state), &loss, &size);
    float *wanted = learn_once(plain(), &plain_loss, &size);
    assert_float_equal(loss, plain_loss, 1e-4);
    for (size_t i = 0; i < 4 * size; i++)
        assert_float_equal(found[i], wanted[i], 1e-4);
    free(found);
    free(wanted);
}

static void a_step_goes_against_the_gradient(void **state) {
    (void)state;
    float exact[KB_LANES] = {1}, mean[KB_LANES] = {0}, square[KB_LANES] = {0};
    float gradient[KB_LANES] = {2, -2};
    kb_half rounded[KB_LANES];
    plain()->step(&(kb_parameters){exact, mean, square, rounded}, gradient, KB_LANES,
                  &(kb_adam){0.25F, 0.5F, 0.75F, 0.5F, 0});
    assert_float_equal(exact[0], 0.25, 1e-6);
    assert_float_equal(exact[1], 0.25, 1e-6);
}

static void patched_sums_equal_fresh_ones(void **state) {
    (void)state;
    static kb_accumulator patched, fresh;
    static kb_pass a, b;
    kb_net net = random_net(kb_kernels_best());
    kb_accumulator_reset(&patched, &net);
    for (int i = 0; i < 200; i++) {
        kb_input input = input_at(i);
        kb_accumulator_reset(&fresh, &net);
        kb_net_run(&net, &patched, &input, &a);
        kb_net_run(&net, &fresh, &input, &b);
        assert_memory_equal(a.outputs, b.outputs, sizeof a.outputs);
    }
    kb_net_free(&net);
}

// The sums after some inputs, with weights that bytes cannot hold exactly.
static void sum_with(const kb_kernels *kernels, bool bytes, kb_accumulator *sums) {
    static kb_pass pass;
    kb_net net = random_net(kernels);
    for (size_t i = 0; i < net.size; i++) {
        int row = (int)i / shape.widths[0];
        net.parameters[i] =
            kb_half_from_float(kb_half_to_float(net.parameters[i]) * (float)(row % 7));
    }
    kb_net_prepare(&net);
    assert_true(!bytes || kb_net_use_bytes(&net));
    kb_accumulator_reset(sums, &net);
    for (int i = 0; i < 50; i++) {
        kb_input input = input_at(i);
        kb_net_run(&net, sums, &input, &pass);
    }
    kb_net_free(&net);
}

static void bytes_give_nearly_the_same_sums(void **state) {
    static kb_accumulator exact, rounded, in_plain_c;
    sum_with(kernels_or_skip(state), true, &rounded);
    sum_with(plain(), true, &in_plain_c);
    sum_with(plain(), false, &exact);
    double errors = 0, squares = 0;
    for (int i = 0; i < shape.widths[0]; i++) {
        assert_int_equal(rounded.sums[i], in_plain_c.sums[i]);
        errors += pow((int16_t)(rounded.sums[i] - exact.sums[i]), 2);
        squares += pow((int16_t)exact.sums[i], 2);
    }
    assert_true(errors > 0 && sqrt(errors / squares) < 1.0 / 160);
}

static void drawn_slopes_keep_their_sum(void **state) {
    (void)state;
    kb_slope_sizes sizes = {0};
    kb_rng rng = kb_rng_from(3);
    double small = 0, large = 0;
    int kept = 0;
    for (int i = 0; i < 10000; i++) {
        float slopes[2][KB_OUTPUTS] = {{1}, {0, 0.1F}};
        large += kb_gradient_draw(&sizes, &slopes[0], 1, &rng);
        bool drawn = kb_gradient_draw(&sizes, &slopes[1], 1, &rng) > 0;
        small += drawn ? slopes[1][1] : 0;
        kept += drawn;
    }
    assert_float_equal(large, 10000, 0);
    assert_float_equal(small, 1000, 60);
    assert_in_range(kept, 1500, 2500);
}

static void halves_convert_exactly(void **state) {
    (void)state;
    for (int bits = 0; bits <= UINT16_MAX; bits++)
        if (kb_half_is_finite((kb_half)bits))
            assert_int_equal(kb_half_from_float(kb_half_to_float((kb_half)bits)), bits);
    assert_true(kb_half_to_float(0xc100) == -2.5F);
    assert_true(kb_half_to_float(1) == 0x1p-24F);
    assert_int_equal(kb_half_from_float(1e9F), 0x7bff);
}

#define WITH(test, kernels)                                                                        \
    { #test " (" kernels ")", test, NULL, NULL, kernels }

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH(gradients_match_finite_differences, "plain"),
        WITH(gradients_match_finite_differences, "avx2"),
        WITH(gradients_match_finite_differences, "avx512"),
        WITH(gradients_match_finite_differences, "neon"),
        WITH(agrees_with_plain_c, "avx2"),
        WITH(agrees_with_plain_c, "avx512"),
        WITH(agrees_with_plain_c, "neon"),
        WITH(bytes_give_nearly_the_same_sums, "avx2"),
        WITH(bytes_give_nearly_the_same_sums, "avx512"),
        WITH(bytes_give_nearly_the_same_sums, "neon"),
        cmocka_unit_test(drawn_slopes_keep_their_sum),
        cmocka_unit_test(queued_gradients_equal_single_ones),
        cmocka_unit_test(a_step_goes_against_the_gradient),
        cmocka_unit_test(patched_sums_equal_fresh_ones),
        cmocka_unit_test(halves_convert_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
