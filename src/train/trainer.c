#include "train/trainer.h"

#include "game/hidden.h"
#include <stdlib.h>

#define BATCH_GAMES 64
#define LEAST_GAMES_A_THREAD 16
#define WARM_UP_STEPS 50
#define FIRST_TEMPERATURE 0.016F
#define LAST_TEMPERATURE 0.004F
#define WEIGHT_DECAY 0.02F
#define EPSILON 1e-3F
#define KEEP_MEAN 0.9F
#define KEEP_SQUARE 0.995F
#define FIRST_LAYER_SPREAD 0.1F

#define REVIVE_STEPS 1500    // between looks for dead units
#define REVIVE_UNTIL 0.8     // of the training
#define DEAD_SHARE 1e-3F     // of the mean unit's squared gradient
#define REVIVED_BIAS (-0.5F) // so that it starts out mostly off, as the others are

static bool open_parameters(kb_parameters *parameters, const kb_net *net) {
    size_t bytes = net->size * sizeof(float);
    *parameters = (kb_parameters){kb_aligned_zeros(bytes), kb_aligned_zeros(bytes),
                                  kb_aligned_zeros(bytes), net->parameters};
    if (!parameters->exact || !parameters->mean || !parameters->square)
        return false;
    for (size_t i = 0; i < net->size; i++)
        parameters->exact[i] = kb_half_to_float(net->parameters[i]);
    return true;
}

bool kb_trainer_open(kb_trainer *trainer, kb_error *error) {
    const kb_course *course = &trainer->course;
    for (int net = 0; net < 2; net++)
        if (!open_parameters(&trainer->parameters[net], kb_trainer_net(trainer, net)))
            return kb_no_memory(error);
    for (int i = 0; i < course->threads; i++) {
        trainer->rivals[i] = kb_rival_new(kb_course_opponent(course), &course->setup, &course->host,
                                          course->stop, error);
        if (!trainer->rivals[i])
            return false;
        trainer->students[i] = kb_student_new(&trainer->model);
        if (!trainer->students[i])
            return kb_no_memory(error);
    }
    return true;
}

void kb_trainer_free(kb_trainer *trainer) {
    for (int net = 0; net < 2; net++) {
        free(trainer->parameters[net].exact);
        free(trainer->parameters[net].mean);
        free(trainer->parameters[net].square);
    }
    for (int i = 0; i < trainer->course.threads; i++) {
        kb_student_free(trainer->students[i]);
        kb_rival_free(trainer->rivals[i]);
    }
    kb_model_free(&trainer->model);
}

static void set_parameter(const kb_parameters *parameters, size_t index, float value) {
    parameters->exact[index] = value;
    parameters->rounded[index] = kb_half_from_float(value);
}

// The biases stay zero.
static void randomise_layer(const kb_parameters *parameters, const kb_layer *layer, float spread,
                            kb_rng *rng) {
    size_t end = layer->offset + (size_t)layer->inputs * (size_t)layer->width;
    for (size_t i = layer->offset; i < end; i++)
        set_parameter(parameters, i, spread * (2 * kb_rng_unit(rng) - 1));
}

void kb_trainer_randomise(kb_trainer *trainer) {
    kb_rng rng = kb_rng_from(trainer->course.seed);
    for (int which = 0; which < 2; which++) {
        const kb_net *net = kb_trainer_net(trainer, which);
        randomise_layer(&trainer->parameters[which], &net->first, FIRST_LAYER_SPREAD, &rng);
        for (int i = 0; i < net->shape.stacks * KB_STACK_LAYERS; i++) {
            const kb_layer *layer = &net->stacks[i / KB_STACK_LAYERS][i % KB_STACK_LAYERS];
            // He's spread keeps the size of activations; the outputs start near zero.
            bool last = i % KB_STACK_LAYERS == KB_STACK_LAYERS - 1;
            float spread = sqrtf(6.0F / (float)layer->inputs) * (last ? 0.1F : 1);
            randomise_layer(&trainer->parameters[which], layer, spread, &rng);
        }
    }
    kb_model_prepare(&trainer->model);
}

// New weights in, and none out, so that the net plays as it did.
static void revive_unit(const kb_parameters *parameters, const kb_net *net, size_t unit,
                        kb_rng *rng) {
    size_t width = (size_t)net->first.width, inputs = (size_t)net->first.inputs;
    for (size_t row = 0; row < inputs; row++)
        set_parameter(parameters, row * width + unit,
                      FIRST_LAYER_SPREAD * (2 * kb_rng_unit(rng) - 1));
    set_parameter(parameters, inputs * width + unit, REVIVED_BIAS);
    for (int stack = 0; stack < net->shape.stacks; stack++) {
        const kb_layer *next = &net->stacks[stack][0];
        for (size_t i = 0; i < (size_t)next->width; i++)
            set_parameter(parameters, next->offset + unit * (size_t)next->width + i, 0);
    }
}

// A first-layer unit that is never on gets no gradient, yet costs as much as any other.
static void revive_dead_units(kb_trainer *trainer) {
    kb_rng rng = kb_rng_from(trainer->course.seed + (uint64_t)trainer->steps);
    for (int which = 0; which < 2; which++) {
        const kb_net *net = kb_trainer_net(trainer, which);
        const float *squares =
            trainer->parameters[which].square + net->first.inputs * net->first.width;
        float mean = 0;
        for (int unit = 0; unit < net->first.width; unit++)
            mean += squares[unit] / (float)net->first.width;
        for (int unit = 0; unit < net->first.width; unit++)
            if (squares[unit] < DEAD_SHARE * mean)
                revive_unit(&trainer->parameters[which], net, (size_t)unit, &rng);
    }
}

typedef struct {
    kb_trainer *trainer;
    int games;
    float temperature;
    kb_adam adam;
} batch;

static void play_share(void *context, int index) {
    const batch *work = context;
    const kb_course *course = &work->trainer->course;
    const kb_game *game = course->setup.game;
    kb_student *student = work->trainer->students[index];
    kb_student_begin(student);
    for (int i = index; i < work->games; i += course->threads) {
        kb_rng rng = kb_rng_from(kb_seed_child(course->seed, (uint64_t)(work->trainer->games + i)));
        kb_setup setup = course->setup;
        if (course->all_rules && game->features->vary)
            game->features->vary(&setup, &rng);
        if (game->cards && !setup.deal.size && !game->cards->deal(&setup, &rng, &(kb_error){0}))
            continue;
        bool sparring = course->sparring > 0 && kb_rng_unit(&rng) < course->sparring;
        kb_student_play(student, &setup, work->temperature,
                        sparring ? kb_rival_begin(work->trainer->rivals[index], &setup) : NULL,
                        &rng);
    }
    kb_student_end(student);
}

// Each thread gathers all the students' gradients for one stretch of the parameters.
static void learn_share(void *context, int index) {
    const batch *work = context;
    kb_trainer *trainer = work->trainer;
    size_t threads = (size_t)trainer->course.threads;
    for (int which = 0; which < 2; which++) {
        const kb_net *net = kb_trainer_net(trainer, which);
        size_t from = net->size / KB_LANES * (size_t)index / threads * KB_LANES;
        size_t to = net->size / KB_LANES * ((size_t)index + 1) / threads * KB_LANES;
        float *sum = kb_student_gradient(trainer->students[index], which);
        for (int other = 0; other < trainer->course.threads; other++) {
            float *part = kb_student_gradient(trainer->students[other], which);
            for (size_t i = from; other != index && i < to; i++) {
                sum[i] += part[i];
                part[i] = 0;
            }
        }
        const kb_parameters *all = &trainer->parameters[which];
        kb_parameters own = {all->exact + from, all->mean + from, all->square + from,
                             all->rounded + from};
        net->kernels->step(&own, sum + from, to - from, &work->adam);
    }
}

static double rate_at(const kb_course *course, double progress) {
    return (course->rate > 0 ? course->rate : KB_DEFAULT_RATE) * (1 - progress);
}

// It falls with the rate, so that a run that starts at a low rate takes up where a net left off.
static float temperature_at(double rate) {
    float heat = (float)fmin(rate / KB_DEFAULT_RATE, 1);
    return LAST_TEMPERATURE * powf(FIRST_TEMPERATURE / LAST_TEMPERATURE, heat);
}

static kb_adam adam_at(const kb_course *course, int64_t step, double progress) {
    float steps = (float)step;
    float rate = (float)rate_at(course, progress) * fminf(steps / WARM_UP_STEPS, 1);
    float correction = sqrtf(1 - powf(KEEP_SQUARE, steps)) / (1 - powf(KEEP_MEAN, steps));
    return (kb_adam){rate * correction, KEEP_MEAN, KEEP_SQUARE, 1 - rate * WEIGHT_DECAY, EPSILON};
}

bool kb_trainer_check(const kb_trainer *trainer, kb_error *error) {
    for (int i = 0; i < trainer->course.threads; i++)
        if (!kb_rival_check(trainer->rivals[i], error))
            return false;
    return true;
}

bool kb_trainer_step(kb_trainer *trainer, double progress, int64_t most, kb_error *error) {
    int games = kb_max(BATCH_GAMES, LEAST_GAMES_A_THREAD * trainer->course.threads);
    batch work = {
        .trainer = trainer,
        .games = most < games ? (int)most : games,
        .temperature = temperature_at(rate_at(&trainer->course, progress)),
        .adam = adam_at(&trainer->course, trainer->steps + 1, progress),
    };
    kb_parallel(trainer->course.threads, play_share, &work);
    if (!kb_trainer_check(trainer, error))
        return false;
    if (trainer->course.stop && *trainer->course.stop)
        return true;
    trainer->steps++;
    kb_parallel(trainer->course.threads, learn_share, &work);
    if (trainer->steps % REVIVE_STEPS == 0 && progress < REVIVE_UNTIL)
        revive_dead_units(trainer);
    kb_model_prepare(&trainer->model);
    trainer->games += work.games;
    return true;
}
