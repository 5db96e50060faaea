// Plays a model against itself and sums the gradients of what it should learn from that.
// docs/researchers/training.md explains the method.
#pragma once

#include "nn/evaluator.h"

typedef struct kb_selfplay_worker kb_selfplay_worker;

// NULL if there is no memory.
kb_selfplay_worker *kb_selfplay_worker_new(const kb_model *model);
void kb_selfplay_worker_free(kb_selfplay_worker *worker);

// The games between these two calls are played with the same weights.
void kb_selfplay_worker_begin(kb_selfplay_worker *worker);
void kb_selfplay_worker_end(kb_selfplay_worker *worker);

// Another player, who follows the game for himself.
typedef struct {
    void (*see)(void *context, kb_move move); // every move, his own too
    // His move, where he has several. False abandons the game.
    bool (*choose)(void *context, kb_rng *rng, kb_move *move);
    void *context;
} kb_opponent;

// Plays a dealt game, drawing moves from the policy at this temperature. With an `opponent`, the
// policy has one side, drawn at random, and he the rest.
void kb_selfplay_worker_play(kb_selfplay_worker *worker, const kb_setup *setup, float temperature,
                             const kb_opponent *opponent, kb_rng *rng);

// The sums since the caller last zeroed them, for one of the model's nets.
float *kb_selfplay_worker_gradient(kb_selfplay_worker *worker, int net);
