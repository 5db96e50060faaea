// Learning from a log, with no rules: a net is fitted to each move's mean weight on each board.
#pragma once

#include "classic/classic_learner.h"
#include "classic/log.h"

// A training example: all that a log says of one board. The sets are of moves, as bits.
typedef struct {
    kb_marks marks;
    float targets[KB_MAX_BOARD_MOVES]; // from 0 to 1
    uint16_t made, wins, forks;
    int rows;
    double cumulative_weight; // its sampling weight, plus those of the examples before it
} kb_fit_example;

// Sorted by board, so that they do not depend on the order of the log's games.
typedef struct {
    kb_fit_example *items;
    size_t count;
} kb_fit_dataset;

// With `forks`, which the log must have been read with, moves that win or fork get higher targets,
// and those that let the opponent do so get lower ones. Free the dataset whether or not this
// succeeds.
bool kb_fit_dataset_from(kb_fit_dataset *dataset, const kb_log *log, bool forks, kb_error *error);
void kb_fit_dataset_free(kb_fit_dataset *dataset);

// NULL if the log has no such board.
const kb_fit_example *kb_fit_example_for(const kb_fit_dataset *dataset, kb_marks marks);

// How many batches it takes to learn them.
int kb_fit_batches(const kb_fit_dataset *dataset);

// Trains on one batch of examples. `progress` runs from 0 to 1 over the whole training.
void kb_fit(kb_classic_learner *learner, const kb_fit_dataset *dataset, double progress);
