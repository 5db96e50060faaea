// The part of a card game that serves people who practise: weaker opponents, and puzzles.
#pragma once

#include "interface/game.h"

enum { KB_NOVICE, KB_CASUAL, KB_STRONG, KB_LEVELS };

// How a level falls short of the net that it plays with.
typedef struct {
    float forgets;  // the chance for each card that has left the table
    float habit;    // the share of moves that are made by the game's rules of thumb
    float blur;     // in an even game, moves this close in win chance may be mixed up
    int candidates; // of the net's best moves, no more are ever thought of
} kb_failings;

typedef struct kb_practice {
    kb_failings levels[KB_LEVELS];
    // The mover forgets, each with that chance, the cards that have left the table, and guesses
    // where they are. His hand, the table and every count stay, and so do his legal moves.
    void (*forget)(kb_state *state, float chance, kb_rng *rng);
    // Writes the keys of a record for an endgame with about `cards` in each hand and nothing
    // hidden, in which seat 1 leads. The result for a given RNG must never change.
    void (*endgame)(const kb_options *options, int cards, kb_rng *rng, kb_text *out);
} kb_practice;
