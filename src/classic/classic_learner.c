#include "classic/classic_learner.h"

#include <stdlib.h>

#define HIDDEN_SPREAD 3.0F // initial weights lie within this / sqrt(inputs) of 0
#define ADAM_BETA1 0.9F
#define ADAM_BETA2 0.99F
#define EPSILON 1e-4F

// The hidden units must differ from the start, or they would all learn the same.
static void randomise(kb_classic_learner *learner) {
    const kb_layer *layer = &learner->net.layers[0];
    float spread = HIDDEN_SPREAD / sqrtf((float)layer->inputs);
    for (int row = 0; row <= layer->inputs; row++) {
        for (int unit = 0; unit < learner->net.hidden; unit++) {
            int at = row * layer->width + unit;
            learner->parameters.exact[at] = spread * (2 * kb_rng_unit(&learner->rng) - 1);
            learner->parameters.rounded[at] = kb_half_from_float(learner->parameters.exact[at]);
        }
    }
}

bool kb_classic_learner_open(kb_classic_learner *learner, const kb_game *game, int hidden,
                             uint64_t seed, kb_error *error) {
    *learner = (kb_classic_learner){.rng = kb_rng_from(seed)};
    if (!kb_sigmoid_create(&learner->net, game, hidden, error))
        return false;
    size_t size = learner->net.size;
    float *block = learner->gradient = kb_aligned_zeros(4 * size * sizeof(float));
    if (!block)
        return kb_no_memory(error);
    learner->parameters =
        (kb_parameters){block + size, block + 2 * size, block + 3 * size, learner->net.parameters};
    randomise(learner);
    return true;
}

void kb_classic_learner_free(kb_classic_learner *learner) {
    free(learner->gradient);
    kb_sigmoid_free(&learner->net);
}

void kb_classic_learner_add_gradient(kb_classic_learner *learner, kb_marks marks,
                                     const float *targets, const float *loss_weights) {
    kb_sigmoid_pass pass;
    float logit_gradients[KB_MAX_BOARD_MOVES] = {0};
    kb_sigmoid_run(&learner->net, marks, &pass);
    // The loss is the cross-entropy, whose gradient does not vanish when a sigmoid saturates.
    for (int move = 0; move < learner->net.board->moves; move++)
        logit_gradients[move] = loss_weights[move] * (pass.outputs[move] - targets[move]);
    kb_sigmoid_gradient(&learner->net, &pass, logit_gradients, learner->gradient);
}

void kb_classic_learner_step(kb_classic_learner *learner, float rate) {
    float steps = (float)++learner->steps;
    float correction = sqrtf(1 - powf(ADAM_BETA2, steps)) / (1 - powf(ADAM_BETA1, steps));
    kb_adam adam = {rate * correction, ADAM_BETA1, ADAM_BETA2, 1, EPSILON};
    learner->net.kernels->step(&learner->parameters, learner->gradient, learner->net.size, &adam);
}
