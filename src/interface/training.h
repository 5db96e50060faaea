// The part of a game that says how its nets are trained.
#pragma once

#include "interface/game.h"

#define KB_TRAITS 6

// How far the cards that each seat has drawn stand above the mean of those that it might have
// drawn, in some traits such as rank. Whatever the play, each of these averages 0.
typedef struct {
    float of[KB_MAX_SEATS][KB_TRAITS];
} kb_surprises;

typedef struct kb_training {
    int widths[3];  // of the hidden layers of a new net
    double minutes; // how long `train` takes unless it is told
    float explore;  // the share of moves in self-play that are made at random
    // Draws the options for one game of `train --all-rules`, and deals it only if kb_cards.deal
    // cannot. NULL if the game has no options.
    void (*vary)(kb_setup *setup, kb_rng *rng);
    // Adds those of the cards that one move has had drawn. NULL if the game has no deck.
    void (*note_draws)(const kb_state *before, const kb_state *after, kb_surprises *surprises);
} kb_training;
