// The viewer's next choice in the rollouts, which is learned as they go, since the policy may not
// see how to follow a good move up. With no cards left to draw, the moves made since the root are
// all that he has learned by then. So he makes one choice for all the deals with the same moves,
// and uses no knowledge that he would lack.
#pragma once

#include "nn/evaluator.h"

#define KB_NEXT_MOVES 3
#define KB_NEXT_CHOICES 512

typedef struct {
    uint64_t key; // of the moves that lead here
    int count;
    kb_move moves[KB_NEXT_MOVES];
    float sums[KB_NEXT_MOVES]; // of their values, each in the same deals, with the policy's say
} kb_next_choice;

// Starts as zeros, and serves one thread. A choice pushes out an earlier one in its place.
typedef struct {
    kb_next_choice of[KB_NEXT_CHOICES];
} kb_next_choices;

// A choice that is new gets the policy's best few of `moves`.
kb_next_choice *kb_next_choice_at(kb_next_choices *choices, uint64_t key, kb_evaluator *evaluator,
                                  const kb_position *position, const kb_move *moves, int count);

// The index of the move that has done best so far.
int kb_next_choice_best(const kb_next_choice *choice);
