#include "train/trainer.h"

#include "interface/hidden.h"
#include "interface/training.h"
#include "train/muon.h"
#include "train/weight_init.h"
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
#define STEP_PIECE 16384 // parameters whose gradients stay in the cache from the sum to the step

// A step of Muon costs about as much as a hundred games, so its batches are larger, and its rate
// too.
#define MUON_BATCHES 8 // for each MUON_WIDTH of the first layer, or part of it
#define MUON_WIDTH 512
#define MUON_RATES 8
// In a long run they grow further, and the rate by the square root, which keeps the noise a game.
#define MUON_GROWTH_STEPS 100 // for each further batch's worth
#define MUON_MOST_GROWTH 3

#define REVIVE_STEPS 1500 // between looks for dead units
#define MUON_REVIVE_STEPS 300
#define REVIVE_UNTIL 0.8 // of the training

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
    const kb_train_options *options = &trainer->options;
    for (int net = 0; net < kb_trainer_nets(trainer); net++)
        if (!open_parameters(&trainer->parameters[net], kb_trainer_net(trainer, net)))
            return kb_no_memory(error);
    for (int i = 0; i < options->threads; i++) {
        trainer->opponents[i] = kb_training_opponent_new(kb_opponent_spec(options), &options->setup,
                                                         &options->host, options->stop, error);
        if (!trainer->opponents[i])
            return false;
        trainer->workers[i] = kb_selfplay_worker_new(&trainer->model);
        if (!trainer->workers[i])
            return kb_no_memory(error);
    }
    trainer->pool = kb_thread_pool_open(options->threads);
    return kb_model_use_bytes(&trainer->model, error);
}

void kb_trainer_free(kb_trainer *trainer) {
    for (int net = 0; net < KB_MAX_NETS; net++) {
        free(trainer->parameters[net].exact);
        free(trainer->parameters[net].mean);
        free(trainer->parameters[net].square);
    }
    for (int i = 0; i < trainer->options.threads; i++) {
        kb_selfplay_worker_free(trainer->workers[i]);
        kb_training_opponent_free(trainer->opponents[i]);
    }
    kb_thread_pool_close(trainer->pool);
    kb_model_free(&trainer->model);
}

typedef struct {
    kb_trainer *trainer;
    int games;
    float temperature;
    float rate, muon_rate;
    kb_adam adam;
    atomic_int next_layer;
    atomic_bool no_memory;
} batch;

static void on_threads(const kb_trainer *trainer, kb_share_job *job, void *context) {
    kb_thread_pool_run(trainer->pool, trainer->options.threads, job, context);
}

// Threads are numbered through all the ranks, so that a rank does just what a thread would.
static int all_threads(const kb_train_options *options) {
    return kb_ranks(options->cluster) * options->threads;
}

static int thread_number(const kb_train_options *options, int index) {
    return kb_rank(options->cluster) * options->threads + index;
}

static void play_share(void *context, int index) {
    const batch *work = context;
    const kb_train_options *options = &work->trainer->options;
    const kb_game *game = options->setup.game;
    kb_selfplay_worker *worker = work->trainer->workers[index];
    kb_selfplay_worker_begin(worker);
    for (int i = thread_number(options, index); i < work->games; i += all_threads(options)) {
        kb_rng rng =
            kb_rng_from(kb_seed_child(options->seed, (uint64_t)(work->trainer->games + i)));
        kb_setup setup = options->setup;
        if (options->all_rules && game->features->training->vary)
            game->features->training->vary(&setup, &rng);
        if (game->cards && !setup.deal.size && !game->cards->deal(&setup, &rng, &(kb_error){0}))
            continue;
        bool sparring = options->sparring > 0 && kb_rng_unit(&rng) < options->sparring;
        kb_selfplay_worker_play(
            worker, &setup, work->temperature,
            sparring ? kb_training_opponent_begin(work->trainer->opponents[index], &setup) : NULL,
            &rng);
    }
    kb_selfplay_worker_end(worker);
}

// Parameters are shared out in rows of KB_LANES.
static size_t rows_of(const kb_trainer *trainer, int which) {
    return kb_trainer_net(trainer, which)->size / KB_LANES;
}

// Moves a stretch of the other workers' gradients into that of worker `into`, and returns it.
static float *add_up(const kb_trainer *trainer, int which, int into, size_t from, size_t to) {
    float *sum = kb_selfplay_worker_gradient(trainer->workers[into], which);
    for (int other = 0; other < trainer->options.threads; other++) {
        float *part = kb_selfplay_worker_gradient(trainer->workers[other], which);
        for (size_t i = from; other != into && i < to; i++) {
            sum[i] += part[i];
            part[i] = 0;
        }
    }
    return sum;
}

// Leaves the whole of the rank's gradient with its first worker, to be sent from there.
static void merge_share(void *context, int index) {
    const kb_trainer *trainer = context;
    int threads = trainer->options.threads;
    for (int which = 0; which < kb_trainer_nets(trainer); which++)
        add_up(trainer, which, 0,
               kb_slice_start(rows_of(trainer, which), index, threads) * KB_LANES,
               kb_slice_start(rows_of(trainer, which), index + 1, threads) * KB_LANES);
}

// Each thread steps one stretch of the parameters, by all the gradients for it.
static void learn_share(void *context, int index) {
    const batch *work = context;
    const kb_trainer *trainer = work->trainer;
    const kb_train_options *options = &trainer->options;
    int number = thread_number(options, index), parts = all_threads(options);
    for (int which = 0; which < kb_trainer_nets(trainer); which++) {
        size_t from = kb_slice_start(rows_of(trainer, which), number, parts) * KB_LANES;
        size_t to = kb_slice_start(rows_of(trainer, which), number + 1, parts) * KB_LANES;
        for (size_t end; from < to; from = end) {
            end = from + STEP_PIECE < to ? from + STEP_PIECE : to;
            float *sum = options->cluster ? kb_selfplay_worker_gradient(trainer->workers[0], which)
                                          : add_up(trainer, which, index, from, end);
            kb_parameters own = kb_parameters_from(&trainer->parameters[which], from);
            kb_trainer_net(trainer, which)
                ->kernels->step(&own, sum + from, end - from, &work->adam);
        }
    }
}

// Layer 0 is the first, and the stacks' follow. The outputs are too unlike each other for Muon.
static bool step_layer(const batch *work, int which, int number) {
    const kb_trainer *trainer = work->trainer;
    const kb_net *net = kb_trainer_net(trainer, which);
    int stack = (number - 1) / KB_STACK_LAYERS, depth = (number - 1) % KB_STACK_LAYERS;
    const kb_layer *layer = number ? &net->stacks[stack][depth] : &net->first;
    float *gradient = kb_selfplay_worker_gradient(trainer->workers[0], which);
    if (depth < KB_STACK_LAYERS - 1)
        return kb_muon_step(net, layer, &trainer->parameters[which], gradient, work->muon_rate,
                            &work->adam);
    kb_parameters own = kb_parameters_from(&trainer->parameters[which], layer->offset);
    net->kernels->step(&own, gradient + layer->offset, kb_layer_size(layer), &work->adam);
    return true;
}

// Threads take whole layers in turn, the large first ones first.
static void learn_layers(void *context, int index) {
    (void)index;
    batch *work = context;
    int nets = kb_trainer_nets(work->trainer);
    int layers = 1 + work->trainer->model.policy.shape.stacks * KB_STACK_LAYERS;
    for (int next; (next = work->next_layer++) < nets * layers;)
        if (!step_layer(work, next % nets, next / nets))
            work->no_memory = true;
}

// Muon needs whole layers, so every rank gets the whole gradient and takes the whole step.
static bool learn_by_muon(batch *work, kb_error *error) {
    kb_trainer *trainer = work->trainer;
    for (int which = 0; which < kb_trainer_nets(trainer); which++)
        if (!kb_cluster_gather(trainer->options.cluster,
                               kb_selfplay_worker_gradient(trainer->workers[0], which),
                               rows_of(trainer, which), KB_LANES * sizeof(float), error))
            return false;
    on_threads(trainer, learn_layers, work);
    return !work->no_memory || kb_no_memory(error);
}

// Adam divides a gradient by its own size, so the sum over the ranks serves as their mean.
static bool learn(batch *work, kb_error *error) {
    kb_trainer *trainer = work->trainer;
    const kb_cluster *cluster = trainer->options.cluster;
    if (cluster || trainer->options.muon)
        on_threads(trainer, merge_share, trainer);
    for (int which = 0; which < kb_trainer_nets(trainer); which++)
        if (!kb_cluster_sum(cluster, kb_selfplay_worker_gradient(trainer->workers[0], which),
                            rows_of(trainer, which), KB_LANES, error))
            return false;
    if (trainer->options.muon)
        return learn_by_muon(work, error);
    on_threads(trainer, learn_share, work);
    for (int which = 0; which < kb_trainer_nets(trainer); which++)
        if (!kb_cluster_gather(cluster, trainer->parameters[which].rounded, rows_of(trainer, which),
                               KB_LANES * sizeof(kb_half), error))
            return false;
    return true;
}

static double rate_at(const kb_train_options *options, double progress) {
    return (options->rate > 0 ? options->rate : KB_DEFAULT_RATE) * (1 - progress);
}

// It falls with the rate, so that a run that starts at a low rate takes up where a net left off.
static float temperature_at(double rate) {
    float heat = (float)fmin(rate / KB_DEFAULT_RATE, 1);
    return LAST_TEMPERATURE * powf(FIRST_TEMPERATURE / LAST_TEMPERATURE, heat);
}

// The weights decay by as much a game, however large the batch.
static kb_adam adam_at(float rate, int64_t step, int batches) {
    float steps = (float)step;
    float correction = sqrtf(1 - powf(KEEP_SQUARE, steps)) / (1 - powf(KEEP_MEAN, steps));
    return (kb_adam){rate * correction, KEEP_MEAN, KEEP_SQUARE,
                     1 - rate * WEIGHT_DECAY * (float)batches, EPSILON};
}

static void prepare_share(void *context, int index) {
    const kb_trainer *trainer = context;
    for (int which = index; which < kb_trainer_nets(trainer); which += trainer->options.threads)
        kb_net_prepare(kb_trainer_net(trainer, which));
}

bool kb_trainer_check(const kb_trainer *trainer, kb_error *error) {
    for (int i = 0; i < trainer->options.threads; i++)
        if (!kb_training_opponent_check(trainer->opponents[i], error))
            return false;
    return true;
}

bool kb_trainer_gather(const kb_trainer *trainer, kb_error *error) {
    for (int which = 0; which < kb_trainer_nets(trainer); which++) {
        const kb_parameters *own = &trainer->parameters[which];
        float *const arrays[] = {own->exact, own->mean, own->square};
        for (int i = 0; i < KB_COUNT(arrays); i++)
            if (!kb_cluster_gather(trainer->options.cluster, arrays[i], rows_of(trainer, which),
                                   KB_LANES * sizeof(float), error))
                return false;
    }
    return true;
}

bool kb_trainer_step(kb_trainer *trainer, double progress, int64_t most, kb_error *error) {
    int widths = (trainer->model.policy.first.width + MUON_WIDTH - 1) / MUON_WIDTH;
    int growth = (int)fmin(1 + (double)trainer->steps / MUON_GROWTH_STEPS, MUON_MOST_GROWTH);
    int batches = trainer->options.muon ? MUON_BATCHES * widths * growth : 1;
    int games =
        kb_max(BATCH_GAMES * batches, LEAST_GAMES_A_THREAD * all_threads(&trainer->options));
    double rate = rate_at(&trainer->options, progress);
    batch work = {
        .trainer = trainer,
        .games = most < games ? (int)most : games,
        .temperature = temperature_at(rate),
        .rate = (float)rate * fminf((float)((trainer->steps + 1) * batches) / WARM_UP_STEPS, 1),
    };
    work.muon_rate = work.rate * MUON_RATES * sqrtf((float)growth);
    work.adam = adam_at(work.rate, trainer->steps + 1, batches);
    on_threads(trainer, play_share, &work);
    int stopped = trainer->options.stop && *trainer->options.stop;
    if (!kb_trainer_check(trainer, error) ||
        !kb_cluster_max(trainer->options.cluster, &stopped, error))
        return false;
    trainer->stopped = stopped;
    if (stopped)
        return true;
    if (!learn(&work, error))
        return false;
    int revive_steps = trainer->options.muon ? MUON_REVIVE_STEPS : REVIVE_STEPS;
    if (++trainer->steps % revive_steps == 0 && progress < REVIVE_UNTIL) {
        if (!kb_trainer_gather(trainer, error))
            return false;
        kb_weights_revive(&trainer->model, trainer->parameters,
                          trainer->options.seed + (uint64_t)trainer->steps);
    }
    on_threads(trainer, prepare_share, trainer);
    trainer->games += work.games;
    return true;
}
