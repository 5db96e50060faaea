// The files of a training run. Beside the net, FILE, it keeps FILE.checkpoint with all that it
// needs to go on, and the learning curve as FILE.csv and FILE.svg. They are those that rank 0 sees.
#pragma once

#include "train/run.h"
#include <limits.h>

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

// From the checkpoint. With none, from the weights of the net, as a run that has just begun.
bool kb_run_resume(kb_run *run, kb_error *error);

// Whether there is a checkpoint to resume from. False on any rank but 0.
bool kb_run_exists(const kb_run *run);

// The name of a file of the run whose net is `path`.
kb_file_name kb_run_name(const char *path, kb_run_file file);

// Whether something other than a learning curve lies where the run's curve goes.
bool kb_run_is_foreign(const kb_run *run, kb_run_file file);

// The bytes of a file, for the caller to free. Call kb_trainer_gather first.
char *kb_run_write(const kb_run *run, kb_run_file file, size_t *size, kb_error *error);
