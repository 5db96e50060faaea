// A training run as a safetensors file: the weights in full precision, the optimiser's moments,
// and how far it has got.
#pragma once

#include "train/run.h"

// The bytes, for the caller to free.
char *kb_checkpoint_write(const kb_run *run, size_t *size, kb_error *error);

// Opens the run's trainer.
bool kb_checkpoint_read(kb_run *run, const char *bytes, size_t size, kb_error *error);

// Metadata in that format with what a net and a checkpoint both say of their training, or NULL.
json_t *kb_run_metadata(const kb_run *run, const char *format, int version);
