#include "train/weight_init.h"

#define FIRST_LAYER_SPREAD 0.1F
#define DEAD_SHARE 1e-3F // of the mean unit's squared gradient
#define NEW_BIAS (-0.5F) // so that a new first-layer unit starts out mostly off, as the others are

static void set_parameter(const kb_parameters *parameters, size_t index, float value) {
    parameters->exact[index] = value;
    parameters->rounded[index] = kb_half_from_float(value);
}

// It keeps the size of activations from layer to layer.
static float he_spread(const kb_layer *layer) {
    return sqrtf(6.0F / (float)layer->inputs);
}

// The biases stay zero.
static void randomise_layer(const kb_parameters *parameters, const kb_layer *layer, float spread,
                            kb_rng *rng) {
    size_t end = layer->offset + (size_t)layer->inputs * (size_t)layer->width;
    for (size_t i = layer->offset; i < end; i++)
        set_parameter(parameters, i, spread * (2 * kb_rng_unit(rng) - 1));
}

void kb_weights_randomise(const kb_model *model, const kb_parameters *all, uint64_t seed) {
    kb_rng rng = kb_rng_from(seed);
    for (int which = 0; which < kb_model_nets(model); which++) {
        const kb_net *net = kb_model_net(model, which);
        randomise_layer(&all[which], &net->first, FIRST_LAYER_SPREAD, &rng);
        for (int i = 0; i < net->shape.stacks * KB_STACK_LAYERS; i++) {
            const kb_layer *layer = &net->stacks[i / KB_STACK_LAYERS][i % KB_STACK_LAYERS];
            // The outputs start near zero.
            bool last = i % KB_STACK_LAYERS == KB_STACK_LAYERS - 1;
            randomise_layer(&all[which], layer, he_spread(layer) * (last ? 0.1F : 1), &rng);
        }
    }
    kb_model_prepare(model);
}

// A unit that is never on has no gradient for its bias. Returns how many are listed.
static int list_dead(const kb_parameters *parameters, const kb_layer *layer, int *units) {
    const float *squares = parameters->square + layer->offset + layer->inputs * layer->width;
    float total = 0;
    int count = 0;
    for (int unit = 0; unit < layer->width; unit++)
        total += squares[unit];
    for (int unit = 0; unit < layer->width; unit++)
        if (squares[unit] < DEAD_SHARE * total / (float)layer->width)
            units[count++] = unit;
    return count;
}

static void renew_unit(const kb_parameters *parameters, const kb_layer *layer, int unit,
                       float spread, float bias, kb_rng *rng) {
    for (int row = 0; row <= layer->inputs; row++)
        set_parameter(parameters, layer->offset + (size_t)(row * layer->width + unit),
                      row < layer->inputs ? spread * (2 * kb_rng_unit(rng) - 1) : bias);
}

static void ignore_input(const kb_parameters *parameters, const kb_layer *layer, int input) {
    for (int i = 0; i < layer->width; i++)
        set_parameter(parameters, layer->offset + (size_t)(input * layer->width + i), 0);
}

static void revive_first(const kb_parameters *parameters, const kb_net *net, kb_rng *rng) {
    int dead[KB_MAX_WIDTH];
    for (int i = 0, count = list_dead(parameters, &net->first, dead); i < count; i++) {
        renew_unit(parameters, &net->first, dead[i], FIRST_LAYER_SPREAD, NEW_BIAS, rng);
        for (int stack = 0; stack < net->shape.stacks; stack++)
            ignore_input(parameters, &net->stacks[stack][0], dead[i]);
    }
}

static void revive_stack(const kb_parameters *parameters, const kb_layer *stack, kb_rng *rng) {
    int dead[KB_MAX_WIDTH];
    for (const kb_layer *layer = stack; layer < stack + KB_STACK_LAYERS - 1; layer++)
        for (int i = 0, count = list_dead(parameters, layer, dead); i < count; i++) {
            renew_unit(parameters, layer, dead[i], he_spread(layer), 0, rng);
            ignore_input(parameters, layer + 1, dead[i]);
        }
}

// New weights in, and none out, so that the net plays as it did.
void kb_weights_revive(const kb_model *model, const kb_parameters *all, uint64_t seed) {
    kb_rng rng = kb_rng_from(seed);
    for (int which = 0; which < kb_model_nets(model); which++) {
        const kb_net *net = kb_model_net(model, which);
        revive_first(&all[which], net, &rng);
        for (int stack = 0; stack < net->shape.stacks; stack++)
            revive_stack(&all[which], net->stacks[stack], &rng);
    }
}

// An old unit takes nothing from the new units or inputs below it.
static void inherit_layer(const kb_parameters *parameters, const kb_layer *layer,
                          const kb_net *narrow, const kb_layer *old) {
    for (int row = 0; row <= layer->inputs; row++) {
        bool bias = row == layer->inputs, known = bias || row < old->inputs;
        size_t from = old->offset + (size_t)(bias ? old->inputs : row) * (size_t)old->width;
        size_t to = layer->offset + (size_t)row * (size_t)layer->width;
        for (size_t unit = 0; unit < (size_t)old->width; unit++)
            set_parameter(parameters, to + unit,
                          known ? kb_half_to_float(narrow->parameters[from + unit]) : 0);
    }
}

void kb_weights_inherit(const kb_model *model, const kb_parameters *all, const kb_model *narrow) {
    for (int which = 0; which < kb_model_nets(narrow); which++) {
        const kb_parameters *parameters = &all[which];
        const kb_net *net = kb_model_net(model, which), *old = kb_model_net(narrow, which);
        size_t width = (size_t)net->first.width;
        for (size_t unit = 0; unit < width; unit++)
            set_parameter(parameters, (size_t)net->first.inputs * width + unit, NEW_BIAS);
        inherit_layer(parameters, &net->first, old, &old->first);
        for (int stack = 0; stack < net->shape.stacks; stack++)
            for (int i = 0; i < KB_STACK_LAYERS; i++)
                inherit_layer(parameters, &net->stacks[stack][i], old, &old->stacks[stack][i]);
    }
    kb_model_prepare(model);
}
