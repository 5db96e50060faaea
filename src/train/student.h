// Plays a model against itself and sums the gradients of what it should learn from that.
// docs/nets.md explains the method.
#pragma once

#include "nn/judge.h"

typedef struct kb_student kb_student;

// NULL if there is no memory.
kb_student *kb_student_new(const kb_model *model);
void kb_student_free(kb_student *student);

// The games between these two calls are played with the same weights.
void kb_student_begin(kb_student *student);
void kb_student_end(kb_student *student);

// Another player, who follows the game for himself.
typedef struct {
    void (*see)(void *context, kb_move move); // every move, his own too
    // His move, where he has several. False abandons the game.
    bool (*choose)(void *context, kb_rng *rng, kb_move *move);
    void *context;
} kb_opponent;

// Plays a dealt game, drawing moves from the policy at this temperature. With an `opponent`, the
// policy has one side, drawn at random, and he the rest.
void kb_student_play(kb_student *student, const kb_setup *setup, float temperature,
                     const kb_opponent *opponent, kb_rng *rng);

// The sums since the caller last zeroed them, for one of the model's nets.
float *kb_student_gradient(kb_student *student, int net);
