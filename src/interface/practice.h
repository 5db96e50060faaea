// The part of a card game that serves people who practise: weaker opponents, and puzzles.
#pragma once

#include "interface/game.h"

enum { KB_NOVICE, KB_CASUAL, KB_STRONG, KB_LEVELS };

// How a level is made weaker than the net that it plays with.
typedef struct {
    float forget_rate;    // the chance of forgetting each card that has left the table
    float heuristic_rate; // the share of moves that the hand-written policy makes
    float noise;          // the most that is added to a move's win chance, in an even game
    int candidates;       // it chooses among this many of the net's best moves
} kb_handicap;

// Something that a puzzle teaches. Its texts are marked with KB_TR.
typedef struct {
    const char *name, *label;
    const char *idea; // a sentence about a move with this theme; a %s stands for its cards
    bool in_hand;     // it takes rare cards, which give one of the first moves this theme too
} kb_theme;

typedef struct kb_practice {
    kb_handicap levels[KB_LEVELS];
    // The rating points by which each level, and then the expert, is above the novice.
    // docs/players/ratings.md derives them.
    int level_leads[KB_LEVELS + 1];
    // The mover forgets, each with that chance, the cards that have left the table, and guesses
    // where they are. His hand, the table and every count stay, and so do his legal moves.
    void (*forget)(kb_state *state, float chance, kb_rng *rng);
    // Writes the keys of a record for an endgame with about `cards` in each hand and nothing
    // hidden, in which seat 1 leads. The result for a given RNG must never change.
    void (*endgame)(const kb_options *options, int cards, kb_rng *rng, kb_text *out);
    // Makes the options those of such an endgame, or refuses. NULL: two open seats are enough.
    bool (*settle_endgame)(kb_options *options, kb_error *error);
    // The themes of moves in such an endgame, the most telling first. Ends with a NULL name.
    const kb_theme *themes;
    // Those of a move that alone wins among several, as bits.
    unsigned (*themes_of)(const kb_state *state, kb_move move);
    // Whether the mover leads to an empty table.
    bool (*leads)(const kb_state *state);
    // For the search that picks a seed's puzzle, whose nodes are counted. NULL: the game's own.
    const struct kb_solving *solving;
} kb_practice;
