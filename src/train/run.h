// A training run and its files. Beside the net, FILE, it keeps FILE.checkpoint with all that it
// needs to go on, and the learning curve as FILE.csv and FILE.svg.
// Every rank calls each function that changes the run, but the files are those that rank 0 sees.
#pragma once

#include "train/trainer.h"
#include <limits.h>

#define KB_MAX_CURVE 512

typedef enum {
    KB_RUN_NET,
    KB_RUN_CHECKPOINT,
    KB_RUN_TABLE,
    KB_RUN_CHART,
    KB_RUN_FILES
} kb_run_file;

typedef struct {
    char chars[PATH_MAX + 16];
} kb_file_name;

typedef struct {
    double seconds, games, score, error;
} kb_curve_point;

// Start it as {0} but for `path` and `trainer.options`, and free it in any case.
typedef struct {
    const char *path;
    kb_trainer trainer;
    double seconds;   // of training so far
    kb_text commands; // that made the net, one to a line
    kb_curve_point curve[KB_MAX_CURVE];
    int curve_count;
} kb_run;

// From random weights, with these hidden widths.
bool kb_run_start(kb_run *run, const int *widths, kb_error *error);

// From the checkpoint. With none, from the weights of the net, as a run that has just begun.
bool kb_run_resume(kb_run *run, kb_error *error);

// Adds units to the net of a run that has just begun, up to these widths. It plays as before.
bool kb_run_widen(kb_run *run, const int *widths, kb_error *error);

// Whether there is a checkpoint to resume from. False on any rank but 0.
bool kb_run_exists(const kb_run *run);

// Adds the running score to the curve, unless the stop flag has cut it short.
bool kb_run_measure(kb_run *run, kb_error *error);

// The name of a file of the run whose net is `path`.
kb_file_name kb_run_name(const char *path, kb_run_file file);

// Whether something other than a learning curve lies where the run's curve goes.
bool kb_run_is_foreign(const kb_run *run, kb_run_file file);

// The bytes of a file, for the caller to free. Call kb_trainer_gather first.
char *kb_run_write(const kb_run *run, kb_run_file file, size_t *size, kb_error *error);

void kb_run_free(kb_run *run);
