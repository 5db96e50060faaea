// Puzzles: positions for two, with nothing hidden, in which exactly one move wins.
#pragma once

#include "record/record.h"

typedef enum { KB_EASY, KB_MEDIUM, KB_HARD, KB_DIFFICULTIES } kb_difficulty;

typedef struct {
    kb_record record; // the person solving it is to move
    kb_move solution;
    int choices;    // on the best line, his turns with more than one legal move
    int only_moves; // those of them on which just one move wins
    bool trap;      // the game's hand-written policy gets the first move wrong
} kb_puzzle;

static inline bool kb_has_puzzles(const kb_game *game) {
    return !game->hidden || game->practice;
}

// Reads `easy`, `medium` or `hard`, or 1, 2 or 3.
bool kb_read_difficulty(const char *typed, kb_difficulty *difficulty, kb_error *error);
const char *kb_difficulty_name(kb_difficulty difficulty);

// `setup` comes from kb_setup_from_spec. Work is counted, not timed, so a seed gives the same
// puzzle on every machine. Where a game has none that hard, gives the nearest that it finds.
// The caller frees puzzle->record.
bool kb_puzzle_deal(kb_puzzle *puzzle, const kb_setup *setup, uint64_t seed,
                    kb_difficulty difficulty, kb_error *error);
