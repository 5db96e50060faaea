#include "train/trainer.h"

#include "game/hidden.h"
#include <stdio.h>
#include <stdlib.h>

double ST[8];
float T[20] = {0.7F,    3,      0.03F,  0.12F, 0.3F,  0.3F, 1,      0.7F,  64,
               1.5e-3F, 0.016F, 0.004F, 0.02F, 1e-3F, 1,    0.995F, 4e-6F, 8e-6F};
#define BATCH_GAMES ((int)T[8])
#define LEAST_GAMES_A_THREAD 16
#define LEARNING_RATE T[9]
#define WARM_UP_STEPS 50
#define FIRST_TEMPERATURE T[10]
#define LAST_TEMPERATURE T[11]
#define WEIGHT_DECAY T[12]
#define EPSILON T[13]
#define KEEP_MEAN 0.9F
#define KEEP_SQUARE T[15]
#define FIRST_LAYER_SPREAD 0.1F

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
    for (int i = 0; i < 20; i++) {
        char n[16];
        sprintf(n, "T%d", i);
        if (getenv(n))
            T[i] = atof(getenv(n));
    }
    for (int net = 0; net < 2; net++)
        if (!open_parameters(&trainer->parameters[net], kb_trainer_net(trainer, net)))
            return kb_no_memory(error);
    for (int i = 0; i < trainer->course.threads; i++) {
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
    for (int i = 0; i < trainer->course.threads; i++)
        kb_student_free(trainer->students[i]);
    kb_model_free(&trainer->model);
}

// The biases stay zero.
static void randomise_layer(const kb_parameters *parameters, const kb_layer *layer, float spread,
                            kb_rng *rng) {
    size_t end = layer->offset + (size_t)layer->inputs * (size_t)layer->width;
    for (size_t i = layer->offset; i < end; i++) {
        parameters->exact[i] = spread * (2 * kb_rng_unit(rng) - 1);
        parameters->rounded[i] = kb_half_from_float(parameters->exact[i]);
    }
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
        if (!game->cards || setup.deal.size || game->cards->deal(&setup, &rng, &(kb_error){0}))
            kb_student_play(student, &setup, work->temperature, &rng);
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
        kb_adam adam = work->adam;
        if (which)
            adam.rate *= T[14];
        net->kernels->step(&own, sum + from, to - from, &adam);
    }
}

static kb_adam adam_at(int64_t step, double progress) {
    float steps = (float)step;
    float rate = LEARNING_RATE * (float)(1 - progress) * fminf(steps / WARM_UP_STEPS, 1);
    float correction = sqrtf(1 - powf(KEEP_SQUARE, steps)) / (1 - powf(KEEP_MEAN, steps));
    return (kb_adam){rate * correction, KEEP_MEAN, KEEP_SQUARE, 1 - rate * WEIGHT_DECAY, EPSILON};
}

void kb_trainer_step(kb_trainer *trainer, double progress, int64_t most) {
    int games = kb_max(BATCH_GAMES, LEAST_GAMES_A_THREAD * trainer->course.threads);
    batch work = {
        .trainer = trainer,
        .games = most < games ? (int)most : games,
        .temperature =
            FIRST_TEMPERATURE * powf(LAST_TEMPERATURE / FIRST_TEMPERATURE, (float)progress),
        .adam = adam_at(++trainer->steps, progress),
    };
    kb_parallel(trainer->course.threads, play_share, &work);
    kb_parallel(trainer->course.threads, learn_share, &work);
    kb_model_prepare(&trainer->model);
    trainer->games += work.games;
    if (getenv("V") && trainer->steps % 200 == 0) {
        fprintf(stderr, "act %.0f/%.0f %.0f/%.0f legal %.1f tried %.2f choices %.1f\n",
                ST[0] / ST[1], ST[7] / ST[1], ST[2] / ST[3], ST[6] / ST[3], ST[4] / ST[1],
                ST[5] / ST[1], ST[1] / 200 / work.games);
        memset(ST, 0, sizeof ST);
    }
}
