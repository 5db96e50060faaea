// What the solver finds out about a puzzle: its line, its rating and its themes. All of it follows
// from the position alone. docs/players/puzzles.md explains the rating.
#pragma once

#include "interface/practice.h"
#include "record/record.h"
#include "search/solver/solve.h"

#define KB_PUZZLE_MEMORY (8 << 20) // for the solver
#define KB_PUZZLE_NODES 3000000    // to study one, or to judge an attempt at it
#define KB_MAX_PUZZLE_RATING 3000

typedef struct {
    kb_record record; // the person solving it is to move
    int choices;      // on the line, his turns with more than one legal move
    int only_moves;   // those of them on which just one move wins
    bool trap;        // the game's hand-written policy gets the first move wrong
    int rating;
    unsigned themes; // bit i for kb_theme_at(game, i)
    int length;
    kb_move line[KB_MAX_LINE];         // best play to the end
    unsigned move_themes[KB_MAX_LINE]; // of each move of the line that alone wins
} kb_puzzle;

// Fills in a puzzle that has its record, in about `nodes`. False unless it is proved that the mover
// has a choice, and that just one move wins.
bool kb_puzzle_study(kb_puzzle *puzzle, kb_solver *solver, int64_t nodes);

// The themes that a game's puzzles may have; NULL past the last.
const kb_theme *kb_theme_at(const kb_game *game, int index);
// Reads a theme's name, or its label in any language, as its bit.
bool kb_read_theme(const kb_game *game, const char *typed, unsigned *theme, kb_error *error);
// False if the mover lacks the cards for one of these themes.
bool kb_may_have_themes(const kb_record *record, unsigned themes);
