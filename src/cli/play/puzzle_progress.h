// The person's puzzle rating and streak in each game, which `kibitz puzzle` keeps in a file.
// docs/developers/storage.md describes it. Each change reads the file afresh, so that two
// terminals can share it, and a file that cannot be read is never written over.
#pragma once

#include "table/puzzle.h"
#include "table/rating.h"

typedef struct {
    kb_rating rating;
    int tried, solved, streak, best;
} kb_puzzle_progress;

// A newcomer's, if there is no file yet or if this fails.
bool kb_puzzles_read(const kb_game *game, kb_puzzle_progress *progress, kb_error *error);

// Notes that the puzzle has been seen, and says whether it had been before.
bool kb_puzzles_see(const kb_puzzle *puzzle, bool *seen, kb_error *error);

// Counts the puzzle, and gives the progress before and after.
bool kb_puzzles_count(const kb_puzzle *puzzle, bool solved, kb_puzzle_progress *before,
                      kb_puzzle_progress *after, kb_error *error);
