#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "base/threads.h"

#ifdef KB_NO_THREADS

int kb_cores(void) {
    return 1;
}

void kb_parallel(int count, void (*job)(void *context, int index), void *context) {
    for (int i = 0; i < count; i++)
        job(context, i);
}

#else

#include "base/bits.h"
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <unistd.h>

// Searches keep a list of moves in each frame, and some systems give a thread very little.
#define STACK_BYTES (8 << 20)

typedef struct {
    void (*job)(void *context, int index);
    void *context;
    int index;
    bool started;
    pthread_t thread;
} share;

int kb_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return kb_min(CPU_COUNT(&allowed), KB_MAX_THREADS);
#endif
    return kb_min(kb_max((int)sysconf(_SC_NPROCESSORS_ONLN), 1), KB_MAX_THREADS);
}

static void *run_share(void *argument) {
    share *own = argument;
    own->job(own->context, own->index);
    return NULL;
}

void kb_parallel(int count, void (*job)(void *context, int index), void *context) {
    share shares[KB_MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (int i = 1; i < count; i++) {
        shares[i] = (share){.job = job, .context = context, .index = i};
        shares[i].started = !pthread_create(&shares[i].thread, &attributes, run_share, &shares[i]);
    }
    pthread_attr_destroy(&attributes);
    job(context, 0);
    for (int i = 1; i < count; i++) {
        if (shares[i].started)
            pthread_join(shares[i].thread, NULL);
        else
            job(context, i);
    }
}

#endif
