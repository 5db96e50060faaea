// One of a batch's games, and those that follow it: a game that ends is dealt again at once. Each
// series has seeds of its own, so that no other series, and no thread, has any effect on it.
#pragma once

#include "seating.h"

// Where the games of a batch come from.
typedef struct {
    kb_setup setup;
    uint64_t seed;
    int size;
    kb_record *starts; // taken in turn in place of new deals, if there are any
    int start_count;
} kb_dealer;

// Start it as {0} with its `index`, and free it in any case.
typedef struct {
    kb_episode episode;
    int index;
    uint64_t deals; // so far, this one included
    uint64_t seed;  // of this deal, or the index of its start
    kb_array moves;
    // Made only when it is asked for, since it would slow down a batch without bots.
    kb_record *record;
    bool acted; // a learner has moved in this game
    bool done;  // such a game has ended with `result`; the batch clears both once it has told of it
    kb_result result;
} kb_series;

// Starts the next game.
bool kb_series_deal(kb_series *series, const kb_dealer *dealer, kb_error *error);
// Makes a learner's legal move.
bool kb_series_move(kb_series *series, const kb_dealer *dealer, kb_move move, kb_error *error);
// Lets the bots move until a learner must, or `stop` is set.
bool kb_series_play(kb_series *series, const kb_dealer *dealer, const kb_seating *seating,
                    const atomic_bool *stop, kb_error *error);
bool kb_series_teach(kb_series *series, const kb_dealer *dealer, const kb_seating *seating,
                     const atomic_bool *stop, kb_lesson *lesson, kb_error *error);

// The record of the game under way.
bool kb_series_write(const kb_series *series, const kb_dealer *dealer, kb_text *out,
                     kb_error *error);
// Goes to where a series stood that had these deals and this record.
bool kb_series_restore(kb_series *series, const kb_dealer *dealer, uint64_t deals, const char *text,
                       kb_error *error);
void kb_series_free(kb_series *series);
