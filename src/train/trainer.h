// Learning by self-play: batches of games on several threads, each followed by an optimiser's step.
// On several ranks, each plays its share of a batch, and steps its own stretch of the parameters
// with the gradients of all. Every rank calls each function, and always has the same model.
#pragma once

#include "base/threads.h"
#include "host/cluster.h"
#include "train/training_opponent.h"

#define KB_DEFAULT_RATE 1.5e-3
#define KB_DEFAULT_OPPONENT "rules"

typedef struct {
    kb_setup setup; // from kb_setup_from_spec
    bool all_rules; // each game draws its own options
    uint64_t seed;
    const kb_cluster *cluster;
    int threads;          // of each rank
    bool muon;            // steps the hidden layers, in place of AdamW
    double rate;          // of learning, at the start; 0 for the default
    const char *opponent; // a bot's spec; NULL for the default
    double sparring;      // the share of games that are played against it
    kb_host host;
    const atomic_bool *stop; // may be NULL
} kb_train_options;

// Start it as {0} but for `options` and `model`, call kb_trainer_open, and free it in any case.
typedef struct {
    kb_train_options options;
    kb_model model;
    kb_parameters parameters[KB_MAX_NETS]; // see kb_trainer_gather
    kb_selfplay_worker *workers[KB_MAX_THREADS];
    kb_training_opponent *opponents[KB_MAX_THREADS];
    kb_thread_pool *pool;
    int64_t games, steps;
    bool stopped; // by the stop flag of any rank
} kb_trainer;

// Makes ready to go on from the model's weights.
bool kb_trainer_open(kb_trainer *trainer, kb_error *error);
void kb_trainer_free(kb_trainer *trainer);

// Plays one batch, but no more than `most` games, and learns from it. `progress` runs from 0 to 1
// over the whole training, and the learning rate and the temperature fall with it.
// With the same threads, seed and calls, the weights repeat exactly. If it is stopped, it learns
// nothing.
bool kb_trainer_step(kb_trainer *trainer, double progress, int64_t most, kb_error *error);

// Brings the parameters that other ranks step up to date. The model's own always are.
bool kb_trainer_gather(const kb_trainer *trainer, kb_error *error);

// Fails if the opponent has.
bool kb_trainer_check(const kb_trainer *trainer, kb_error *error);

static inline const char *kb_opponent_spec(const kb_train_options *options) {
    return options->opponent ? options->opponent : KB_DEFAULT_OPPONENT;
}

static inline int kb_trainer_nets(const kb_trainer *trainer) {
    return kb_model_nets(&trainer->model);
}

static inline const kb_net *kb_trainer_net(const kb_trainer *trainer, int which) {
    return kb_model_net(&trainer->model, which);
}
