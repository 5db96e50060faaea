// Plays a model against itself and sums the gradients of what it should learn from that.
// docs/training.md explains the method.
#pragma once

#include "nn/judge.h"

typedef struct kb_student kb_student;

// NULL if there is no memory.
kb_student *kb_student_new(const kb_model *model);
void kb_student_free(kb_student *student);

// The games between these two calls are played with the same weights.
void kb_student_begin(kb_student *student);
void kb_student_end(kb_student *student);

// Plays a dealt game, drawing moves from the policy at this temperature. In a `sparring` game the
// policy has one side, drawn at random, and `rules` the rest.
void kb_student_play(kb_student *student, const kb_setup *setup, float temperature, bool sparring,
                     kb_rng *rng);

// The sums since the caller last zeroed them: 0 for the policy and 1 for the critic.
float *kb_student_gradient(kb_student *student, int net);
