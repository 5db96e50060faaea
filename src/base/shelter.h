// Running the engine inside another program, whose locale may write 1.5 as 1,5 and whose threads
// may have small stacks. Builds with KB_NO_THREADS have neither trouble, and none of this.
#pragma once

#include "base/error.h"

#ifndef KB_NO_THREADS
#include <pthread.h>

// Starts a thread with a stack that is large enough to search on.
bool kb_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);
#endif

typedef void kb_sheltered_job(void *context);

// Runs the job on this thread, and then gives the thread its own locale back.
void kb_run_in_c_locale(kb_sheltered_job *job, void *context);

// The same, but on a new thread if this one is short of stack. It fails, without running the job,
// only if that thread cannot be started.
bool kb_run_sheltered(kb_sheltered_job *job, void *context, kb_error *error);
