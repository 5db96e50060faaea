// Puzzles: positions for two, with nothing hidden, in which exactly one move wins.
#pragma once

#include "table/puzzle_study.h"

typedef enum { KB_EASY, KB_MEDIUM, KB_HARD, KB_DIFFICULTIES } kb_difficulty;

// Which puzzle is wanted.
typedef struct {
    uint64_t seed;
    kb_difficulty difficulty;
    int rating;      // if not 0, a puzzle near it, whatever `difficulty` says
    unsigned themes; // that it must have, as bits
} kb_puzzle_wish;

static inline bool kb_has_puzzles(const kb_game *game) {
    return !game->hidden || game->practice;
}

// Reads `easy`, `medium` or `hard`, or 1, 2 or 3.
bool kb_read_difficulty(const char *typed, kb_difficulty *difficulty, kb_error *error);
const char *kb_difficulty_name(kb_difficulty difficulty);

// `setup` comes from kb_setup_from_spec. Work is counted, not timed, so a wish gives the same
// puzzle on every machine. Where a game has none that hard, gives the nearest that it finds.
// The caller frees puzzle->record.
bool kb_puzzle_deal(kb_puzzle *puzzle, const kb_setup *setup, const kb_puzzle_wish *wish,
                    kb_error *error);

// Takes the end of a record as a puzzle, or says why it is none. The caller frees puzzle->record.
bool kb_puzzle_read(kb_puzzle *puzzle, const char *text, kb_error *error);
