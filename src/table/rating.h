// Ratings, by the Bradley-Terry update of Weng and Lin (2011), on Elo's scale. A side is as strong
// as the mean of its members, so sides may differ in size. The bots' levels are fixed points.
#pragma once

#include "record/record.h"

typedef struct {
    double points;
    double deviation; // 0 for a rating that never moves
} kb_rating;

#define KB_NEW_RATING ((kb_rating){1000, 250})

// The bots' levels, from the weakest. Ends with NULL.
extern const char *const kb_level_words[];

// `level` is an index into kb_level_words.
kb_rating kb_level_rating(const kb_game *game, int level);

typedef enum {
    KB_PLAYED,
    KB_ASSISTED,   // may lose points, but gains none
    KB_WALKED_OUT, // loses to every other side, unless it had no more to do
} kb_conduct;

typedef struct {
    kb_rating before;
    kb_conduct conduct;
    // Set by kb_rate_game.
    bool rated;
    kb_rating after;
} kb_rated_seat;

// Whether the figures are within what these functions take.
bool kb_is_rating(kb_rating rating);

// A person's rating after an attempt at a puzzle, which counts as a game against it.
kb_rating kb_rate_puzzle(kb_rating person, int puzzle, bool solved);

// Rates each seat of a record with no `?`. If the game is unfinished, only those who walked out.
void kb_rate_game(const kb_record *record, kb_rated_seat *seats);
