// Where a run of self-play keeps its four files, under the rule of cli/output.h. For rank 0.
#pragma once

#include "cli/output.h"
#include "train/run_files.h"

// Start it as {0}, and free it in any case.
typedef struct {
    kb_output current[KB_RUN_FILES];  // written at each save
    kb_output replaced[KB_RUN_FILES]; // under --force, those that wait for the run to be complete
} kb_train_files;

bool kb_train_files_claim(kb_train_files *files, const kb_run *run, bool resume, bool force,
                          kb_error *error);
// The run's trainer has been gathered.
bool kb_train_files_save(kb_train_files *files, const kb_run *run, bool complete, kb_error *error);
void kb_train_files_free(kb_train_files *files);
