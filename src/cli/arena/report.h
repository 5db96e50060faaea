// The arena's results for people: text, and the plot of a sweep.
#pragma once

#include "cli/arena/plan.h"

// A bot's place in a round robin.
typedef struct {
    int bot;
    double score; // the mean of kb_tally.relative over its matches, or NAN
} kb_standing;

// One for each bot, best first.
void kb_arena_standings(const kb_arena *arena, kb_standing *standings);

void kb_arena_print(const kb_arena *arena);
// Draws a sweep. `first` is the first bot's spec as typed.
bool kb_arena_plot(const kb_arena *arena, const char *first, kb_output *file, kb_error *error);
