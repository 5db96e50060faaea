// A training run: the trainer, how far it has got, and its learning curve. Every rank calls each
// function.
#pragma once

#include "train/trainer.h"

#define KB_MAX_CURVE 512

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

// Adds units to the net of a run that has just begun, up to these widths. It plays as before.
bool kb_run_widen(kb_run *run, const int *widths, kb_error *error);

// Adds the running score to the curve, unless the stop flag has cut it short.
bool kb_run_measure(kb_run *run, kb_error *error);

void kb_run_free(kb_run *run);
