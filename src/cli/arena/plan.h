// The matches that one `arena` command plays, and their results.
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
