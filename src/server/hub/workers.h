// Thread pools, one for each kind of job, so that quick work never waits behind slow work.
// All but a job's `work` runs on the thread that opened them.
#pragma once

#include "requests/responder.h"
#include <sys/queue.h>

typedef enum {
    KB_POOL_STORE,    // one transaction at a time
    KB_POOL_LEVELS,   // moves of the bots below expert
    KB_POOL_EXPERT,   // the expert's moves
    KB_POOL_REQUESTS, // engine requests with no search
    KB_POOL_HINTS,    // those with a short one
    KB_POOL_ANALYSIS, // those that may search for seconds
    KB_POOLS,
} kb_pool;

// The first member of a larger struct.
typedef struct kb_job {
    // `responder` is the thread's own, and its `stop` is this job's.
    void (*work)(struct kb_job *job, kb_responder *responder);
    // Called once, from kb_workers_finish or kb_workers_close. It frees the job.
    void (*finish)(struct kb_job *job);
    atomic_bool stop; // nobody wants the result; `work` is skipped if it has not begun
    kb_pool pool;
    STAILQ_ENTRY(kb_job) link;
} kb_job;

typedef struct kb_workers kb_workers;

// `wake` is called, from any thread, when there is a job to finish. It may be NULL.
kb_workers *kb_workers_open(void (*wake)(void *context), void *context, kb_error *error);
// Waits for the jobs that are running, and finishes all. They must add no others.
void kb_workers_close(kb_workers *workers);

void kb_workers_add(kb_workers *workers, kb_pool pool, kb_job *job);
// Jobs of KB_POOL_LEVELS may wait for this. They take less time than waking a thread for each
// would.
void kb_workers_wake_levels(kb_workers *workers);
// Finishes the jobs whose work is done.
void kb_workers_finish(kb_workers *workers);
// How many jobs of a pool are not finished.
int kb_workers_load(const kb_workers *workers, kb_pool pool);
