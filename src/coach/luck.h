// How much of a seat's result was the deal, and how much its play.
#pragma once

#include "bots/bot.h"

// In expected score. The first four add up to `result`, and each adds up over games.
typedef struct {
    float par;  // what a seat can expect before the deal, when all play alike
    float deal; // how much more it could expect at its first choice
    float play; // what its choices lost, so at most 0
    float rest; // the cards that it could not see then, and the others' errors
    float result;
} kb_luck;

// The mean score of all the seats, over deals that `expert`'s net plays out. It depends on the game
// and its options alone, and is a half if those are only for typed positions.
float kb_par_of(const kb_setup *setup, kb_bot *expert);
