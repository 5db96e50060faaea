#include "server/hub/workers.h"

#include "base/shelter.h"
#include "base/threads.h"
#include "server/secure_random.h"
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

#define MAX_POOL_THREADS 8 // in one pool

// A pool has a thread for each core, within these bounds. Searches run at a lower priority.
static const struct {
    int least, most, niceness;
} pool_settings[KB_POOLS] = {
    [KB_POOL_STORE] = {1, 1, 0},
    [KB_POOL_LEVELS] = {2, 4, 0},
    [KB_POOL_EXPERT] = {4, MAX_POOL_THREADS, 4},
    [KB_POOL_REQUESTS] = {2, 2, 2},
    [KB_POOL_HINTS] = {3, 4, 3},
    [KB_POOL_ANALYSIS] = {3, 4, 6},
};

STAILQ_HEAD(queue, kb_job);

typedef struct {
    kb_workers *workers;
    struct queue waiting;
    pthread_cond_t filled;
    pthread_t threads[MAX_POOL_THREADS];
    int thread_count, load;
} thread_pool;

struct kb_workers {
    pthread_mutex_t lock; // over the queues and `closing`
    thread_pool pools[KB_POOLS];
    struct queue done;
    bool closing;
    void (*wake)(void *context);
    void *context;
};

// NULL once the pool is empty and closing.
static kb_job *take(thread_pool *own) {
    pthread_mutex_lock(&own->workers->lock);
    while (STAILQ_EMPTY(&own->waiting) && !own->workers->closing)
        pthread_cond_wait(&own->filled, &own->workers->lock);
    kb_job *job = STAILQ_FIRST(&own->waiting);
    if (job)
        STAILQ_REMOVE_HEAD(&own->waiting, link);
    pthread_mutex_unlock(&own->workers->lock);
    return job;
}

static void hand_back(kb_workers *workers, kb_job *job) {
    pthread_mutex_lock(&workers->lock);
    bool first = STAILQ_EMPTY(&workers->done);
    STAILQ_INSERT_TAIL(&workers->done, job, link);
    pthread_mutex_unlock(&workers->lock);
    if (first && workers->wake)
        workers->wake(workers->context);
}

static void *run_worker(void *argument) {
    thread_pool *own = argument;
    // On Linux each thread has its own niceness.
    setpriority(PRIO_PROCESS, 0,
                getpriority(PRIO_PROCESS, 0) + pool_settings[own - own->workers->pools].niceness);
    // With no file reader and no outside bots, no request can name a file or a command.
    kb_responder responder = {.host.threads = 1};
    kb_secure_seed(&responder.seed, &(kb_error){0});
    for (kb_job *job; (job = take(own));) {
        responder.stop = &job->stop;
        if (!job->stop)
            job->work(job, &responder);
        hand_back(own->workers, job);
    }
    kb_responder_free(&responder);
    return NULL;
}

static bool start_pool(kb_workers *workers, kb_pool pool) {
    thread_pool *own = &workers->pools[pool];
    int wanted = kb_min(kb_max(kb_cores(), pool_settings[pool].least), pool_settings[pool].most);
    own->workers = workers;
    STAILQ_INIT(&own->waiting);
    pthread_cond_init(&own->filled, NULL);
    while (own->thread_count < wanted &&
           kb_start_thread(&own->threads[own->thread_count], run_worker, own))
        own->thread_count++;
    return own->thread_count == wanted;
}

kb_workers *kb_workers_open(void (*wake)(void *context), void *context, kb_error *error) {
    kb_workers *workers = malloc(sizeof *workers);
    if (!workers) {
        kb_no_memory(error);
        return NULL;
    }
    *workers = (kb_workers){.wake = wake, .context = context};
    pthread_mutex_init(&workers->lock, NULL);
    STAILQ_INIT(&workers->done);
    bool started = true;
    for (kb_pool pool = 0; pool < KB_POOLS; pool++)
        started = start_pool(workers, pool) && started;
    if (started)
        return workers;
    kb_workers_close(workers);
    kb_fail(error, "cannot start the server's threads");
    return NULL;
}

void kb_workers_close(kb_workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_mutex_unlock(&workers->lock);
    for (thread_pool *own = workers->pools; own < workers->pools + KB_POOLS; own++) {
        pthread_cond_broadcast(&own->filled);
        for (int i = 0; i < own->thread_count; i++)
            pthread_join(own->threads[i], NULL);
        pthread_cond_destroy(&own->filled);
    }
    kb_workers_finish(workers);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void kb_workers_add(kb_workers *workers, kb_pool pool, kb_job *job) {
    thread_pool *own = &workers->pools[pool];
    job->pool = pool;
    own->load++;
    pthread_mutex_lock(&workers->lock);
    STAILQ_INSERT_TAIL(&own->waiting, job, link);
    pthread_mutex_unlock(&workers->lock);
    if (pool != KB_POOL_LEVELS)
        pthread_cond_signal(&own->filled);
}

void kb_workers_wake_levels(kb_workers *workers) {
    if (workers->pools[KB_POOL_LEVELS].load)
        pthread_cond_broadcast(&workers->pools[KB_POOL_LEVELS].filled);
}

void kb_workers_finish(kb_workers *workers) {
    pthread_mutex_lock(&workers->lock);
    kb_job *next = STAILQ_FIRST(&workers->done);
    STAILQ_INIT(&workers->done);
    pthread_mutex_unlock(&workers->lock);
    for (kb_job *job; (job = next);) {
        next = STAILQ_NEXT(job, link);
        workers->pools[job->pool].load--;
        job->finish(job);
    }
}

int kb_workers_load(const kb_workers *workers, kb_pool pool) {
    return workers->pools[pool].load;
}
