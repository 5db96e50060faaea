#include "train/pupil.h"

#include <stdlib.h>

#define HIDDEN_SPREAD 3.0F // of a hidden unit's first weights, times the root of their number
#define KEEP_MEAN 0.9F
#define KEEP_SQUARE 0.99F
#define EPSILON 1e-4F

// The hidden units must differ from the start, or they would all learn the same.
static void randomise(kb_pupil *pupil) {
    const kb_layer *layer = &pupil->net.layers[0];
    float spread = HIDDEN_SPREAD / sqrtf((float)layer->inputs);
    for (int row = 0; row <= layer->inputs; row++) {
        for (int unit = 0; unit < pupil->net.hidden; unit++) {
            int at = row * layer->width + unit;
            pupil->parameters.exact[at] = spread * (2 * kb_rng_unit(&pupil->rng) - 1);
            pupil->parameters.rounded[at] = kb_half_from_float(pupil->parameters.exact[at]);
        }
    }
}

bool kb_pupil_open(kb_pupil *pupil, const kb_game *game, int hidden, uint64_t seed,
                   kb_error *error) {
    *pupil = (kb_pupil){.rng = kb_rng_from(seed)};
    if (!kb_sigmoid_create(&pupil->net, game, hidden, error))
        return false;
    size_t size = pupil->net.size;
    float *block = pupil->gradient = kb_aligned_zeros(4 * size * sizeof(float));
    if (!block)
        return kb_no_memory(error);
    pupil->parameters =
        (kb_parameters){block + size, block + 2 * size, block + 3 * size, pupil->net.parameters};
    randomise(pupil);
    return true;
}

void kb_pupil_free(kb_pupil *pupil) {
    free(pupil->gradient);
    kb_sigmoid_free(&pupil->net);
}

void kb_pupil_show(kb_pupil *pupil, kb_marks marks, const float *targets, const float *strengths) {
    kb_sigmoid_pass pass;
    float slopes[KB_MAX_BOARD_MOVES] = {0};
    kb_sigmoid_run(&pupil->net, marks, &pass);
    // The loss is the cross-entropy, whose slope does not vanish when a sigmoid is sure but wrong.
    for (int move = 0; move < pupil->net.board->moves; move++)
        slopes[move] = strengths[move] * (pass.outputs[move] - targets[move]);
    kb_sigmoid_gradient(&pupil->net, &pass, slopes, pupil->gradient);
}

void kb_pupil_step(kb_pupil *pupil, float rate) {
    float steps = (float)++pupil->steps;
    float correction = sqrtf(1 - powf(KEEP_SQUARE, steps)) / (1 - powf(KEEP_MEAN, steps));
    kb_adam adam = {rate * correction, KEEP_MEAN, KEEP_SQUARE, 1, EPSILON};
    pupil->net.kernels->step(&pupil->parameters, pupil->gradient, pupil->net.size, &adam);
}
