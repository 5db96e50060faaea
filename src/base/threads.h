// Running one job on several threads. A build with KB_NO_THREADS runs the shares in turn.
#pragma once

#define KB_MAX_THREADS 256

typedef void kb_share_job(void *context, int index);

// Threads that wait for jobs, which saves starting them for each.
typedef struct kb_thread_pool kb_thread_pool;

// The cores that this process may use.
int kb_cores(void);

// For jobs of up to `count` shares (at most KB_MAX_THREADS). NULL is a pool too, of no threads.
kb_thread_pool *kb_thread_pool_open(int count);
void kb_thread_pool_close(kb_thread_pool *pool);

// Calls job(context, i) for each i below `count` and waits for all. Share 0 runs on the calling
// thread, and so does any share whose thread could not be started: shares must not wait for each
// other.
void kb_thread_pool_run(kb_thread_pool *pool, int count, kb_share_job *job, void *context);

// The same on threads of its own.
void kb_parallel(int count, kb_share_job *job, void *context);
