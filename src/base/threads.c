#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "base/threads.h"

#include <stddef.h>

#ifdef KB_NO_THREADS

int kb_cores(void) {
    return 1;
}

kb_thread_pool *kb_thread_pool_open(int count) {
    (void)count;
    return NULL;
}

void kb_thread_pool_close(kb_thread_pool *pool) {
    (void)pool;
}

void kb_thread_pool_run(kb_thread_pool *pool, int count, kb_share_job *job, void *context) {
    (void)pool;
    for (int i = 0; i < count; i++)
        job(context, i);
}

#else

#include "base/bits.h"
#include "base/shelter.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define SPINS 2000 // before a thread sleeps, since waking takes about as long as a short job

typedef struct {
    kb_thread_pool *pool;
    int index;
    pthread_t thread;
} member;

struct kb_thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint posted, finished; // jobs; and jobs times members
    kb_share_job *job;            // NULL to end
    void *context;
    int count, size; // of the job's shares, and of the members
    member members[];
};

int kb_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return kb_min(CPU_COUNT(&allowed), KB_MAX_THREADS);
#endif
    return kb_min(kb_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1), KB_MAX_THREADS);
}

static void wait_for(kb_thread_pool *pool, atomic_uint *counter, unsigned wanted) {
    for (int spin = 0; spin < SPINS && *counter != wanted; spin++)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    while (*counter != wanted)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void count_up(kb_thread_pool *pool, atomic_uint *counter) {
    pthread_mutex_lock(&pool->lock);
    ++*counter;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void work(void *argument) {
    const member *own = argument;
    kb_thread_pool *pool = own->pool;
    for (unsigned next = 1;; next++) {
        wait_for(pool, &pool->posted, next);
        if (!pool->job)
            return;
        if (own->index < pool->count)
            pool->job(pool->context, own->index);
        count_up(pool, &pool->finished);
    }
}

static void *serve(void *argument) {
    kb_run_in_c_locale(work, argument);
    return NULL;
}

kb_thread_pool *kb_thread_pool_open(int count) {
    kb_thread_pool *pool =
        count > 1 ? calloc(1, sizeof *pool + (size_t)count * sizeof(member)) : NULL;
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (; pool->size < count - 1; pool->size++) {
        member *next = &pool->members[pool->size];
        *next = (member){.pool = pool, .index = pool->size + 1};
        if (!kb_start_thread(&next->thread, serve, next))
            break;
    }
    return pool;
}

void kb_thread_pool_close(kb_thread_pool *pool) {
    if (!pool)
        return;
    pool->job = NULL;
    count_up(pool, &pool->posted);
    for (int i = 0; i < pool->size; i++)
        pthread_join(pool->members[i].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void kb_thread_pool_run(kb_thread_pool *pool, int count, kb_share_job *job, void *context) {
    if (pool) {
        pool->job = job;
        pool->context = context;
        pool->count = count;
        count_up(pool, &pool->posted);
    }
    job(context, 0);
    for (int i = pool ? pool->size + 1 : 1; i < count; i++)
        job(context, i);
    if (pool)
        wait_for(pool, &pool->finished, pool->posted * (unsigned)pool->size);
}

#endif

void kb_parallel(int count, kb_share_job *job, void *context) {
    kb_thread_pool *pool = kb_thread_pool_open(count);
    kb_thread_pool_run(pool, count, job, context);
    kb_thread_pool_close(pool);
}
