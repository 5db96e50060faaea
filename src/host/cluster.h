// Processes that do one job together, each with a rank. src/mpi supplies them, and NULL stands for
// a process that works alone.
//
// Every rank makes the same calls in the same order, one at a time, and each call waits for all.
// A rank that fails need only return its error from the command: whatever call the others are in,
// or come to next, then fails with it.
#pragma once

#include "base/error.h"
#include <stddef.h>

typedef struct {
    int rank, size;
    int cores; // that a rank has to itself; the same for all
    // See the functions below.
    bool (*most)(int *value, kb_error *error);
    bool (*broadcast)(void *bytes, size_t size, kb_error *error);
    bool (*gather)(void *items, size_t count, size_t item_bytes, kb_error *error);
    bool (*sum)(float *rows, size_t count, size_t width, kb_error *error);
    // As kb_read_file, but every rank gets the file that rank 0 sees.
    char *(*read_file)(const char *path, size_t limit, size_t *size, kb_error *error);
} kb_cluster;

static inline int kb_rank(const kb_cluster *cluster) {
    return cluster ? cluster->rank : 0;
}

static inline int kb_ranks(const kb_cluster *cluster) {
    return cluster ? cluster->size : 1;
}

// Where slice `index` begins, when `count` items are cut into `parts`. In the calls below there is
// a slice for each rank, and rank r owns slice r.
static inline size_t kb_slice_start(size_t count, int index, int parts) {
    return count * (size_t)index / (size_t)parts;
}

// Every rank gets the highest of their values.
static inline bool kb_cluster_max(const kb_cluster *cluster, int *value, kb_error *error) {
    return !cluster || cluster->most(value, error);
}

// Every rank gets rank 0's bytes.
static inline bool kb_cluster_broadcast(const kb_cluster *cluster, void *bytes, size_t size,
                                        kb_error *error) {
    return !cluster || cluster->broadcast(bytes, size, error);
}

// Every rank gets each slice of the items from the rank that owns it.
static inline bool kb_cluster_gather(const kb_cluster *cluster, void *items, size_t count,
                                     size_t item_bytes, kb_error *error) {
    return !cluster || cluster->gather(items, count, item_bytes, error);
}

// A reduce-scatter: each rank adds the others' values to its own slice of the rows, in rank order,
// and zeroes the rest of its rows.
static inline bool kb_cluster_sum(const kb_cluster *cluster, float *rows, size_t count,
                                  size_t width, kb_error *error) {
    return !cluster || cluster->sum(rows, count, width, error);
}

// A program links one pair of these two: that of src/mpi, or that of src/cli/single_process.c.
const kb_cluster *kb_cluster_join(void);
// Takes how this rank's command went, waits for the others, and returns how the whole job did.
bool kb_cluster_leave(bool ok, kb_error *error);
