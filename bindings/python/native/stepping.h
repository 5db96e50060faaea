// Many games in which a learner makes a move in one call, and seated bots answer.
#pragma once

#include "series.h"

// Start it as {0}, with the dealer's seed and size, and free it in any case.
typedef struct {
    kb_dealer dealer;
    kb_series *series;
    kb_actions *actions;
    int width;            // of an observation
    kb_seating *seatings; // one for each thread
    int threads;
    bool has_opponents, has_teacher;
    // Game i may take the actions from legal[offsets[i]] up to legal[offsets[i + 1]].
    kb_array legal, offsets; // of int32_t
    kb_array advice, values; // the teacher's: an int32_t for each game, a float for each action
    bool shown;              // these are up to date
} kb_batch;

// The arrays of one step, each with a row for each game.
enum { KB_OBSERVATIONS, KB_TURNS, KB_DONE, KB_SCORES, KB_POINTS, KB_SEEDS, KB_HANDS, KB_ARRAYS };

typedef struct {
    const int64_t *chosen; // an action for each game, or NULL to make no learner's move
    bool with_hands, with_teacher;
    const atomic_bool *stop;
    char *arrays[KB_ARRAYS];
} kb_step;

typedef struct {
    const char *game;
    const char *specs[KB_PLACES]; // as for kb_seating_open
    int threads;
    const char **starts; // records
    int start_count;
} kb_batch_plan;

bool kb_batch_open(kb_batch *batch, const kb_batch_plan *plan, kb_error *error);
void kb_batch_free(kb_batch *batch);

// If an action is illegal, none is taken. If a bot fails or is stopped, all have been, and the next
// call must have none: it finishes this step.
bool kb_batch_step(kb_batch *batch, const kb_step *step, kb_error *error);
