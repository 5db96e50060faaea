// The matches that one `arena` command plays, and the ways of reporting them.
#pragma once

#include "arena/match.h"
#include "cli/cli.h"

#define KB_MAX_ARENA_BOTS 32 // and values of a sweep

typedef struct {
    int bots[2]; // indices into kb_arena.specs
    kb_tally tally;
} kb_pairing;

typedef struct {
    enum { KB_SINGLE_MATCH, KB_ROUND_ROBIN, KB_SWEEP } mode;
    kb_match match; // what all the matches share
    kb_text game;   // its spec
    // In a sweep, the first bot with each value, and then the opponent.
    kb_text specs[KB_MAX_ARENA_BOTS + 1];
    int spec_count;
    const char *swept, *values[KB_MAX_ARENA_BOTS]; // the option of a sweep, and its values
    kb_pairing *pairings;
    int pairing_count;
    int begun; // fewer than pairing_count after Ctrl-C
    bool interrupted;
} kb_arena;

// A bot's place in a round robin.
typedef struct {
    int bot;
    double score; // the mean of kb_tally.relative over its matches, or NAN
} kb_standing;

// One for each bot, best first.
void kb_arena_standings(const kb_arena *arena, kb_standing *standings);

void kb_arena_print(const kb_arena *arena);
json_t *kb_arena_json(const kb_arena *arena);
// Draws a sweep. `first` is the first bot's spec as typed.
bool kb_arena_plot(const kb_arena *arena, const char *first, kb_output *file, kb_error *error);
