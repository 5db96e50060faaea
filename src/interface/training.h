// The part of a game that says how its nets are trained.
#pragma once

#include "interface/game.h"

typedef struct kb_training {
    int widths[3];  // of the hidden layers of a new net
    double minutes; // how long `train` takes unless it is told
    float explore;  // the share of moves in self-play that are made at random
    // Draws the options for one game of `train --all-rules`, and deals it only if kb_cards.deal
    // cannot. NULL if the game has no options.
    void (*vary)(kb_setup *setup, kb_rng *rng);
} kb_training;
