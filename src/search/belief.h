// A belief about the hidden cards: deals that fit a view, each as likely as it makes the other
// seats' moves. It is a Metropolis chain that swaps cards, so neighbouring samples are alike.
#pragma once

#include "search/opinion.h"

#define KB_MAX_CLUES 12

// A move of another seat, which says something about his hand.
typedef struct {
    uint64_t held; // the slots that he had been given by then
    int ply;
    float log_chance;
} kb_clue;

typedef struct {
    const kb_view *view;
    kb_judge *judge;
    kb_world world;
    kb_position position; // the view's present, in that world
    uint64_t unseen;      // the slots that are `?` in the view
    kb_clue clues[KB_MAX_CLUES];
    int clue_count; // the latest first
} kb_belief;

// Starts from a uniformly random deal. `present` is from kb_position_of.
void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_judge *judge, kb_rng *rng);

// Proposes one swap.
void kb_belief_step(kb_belief *belief, kb_rng *rng);

// Brings `position` up to date with the swaps so far.
void kb_belief_settle(kb_belief *belief, kb_rng *rng);
