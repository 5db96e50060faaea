#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for pthread_getattr_np
#include "base/shelter.h"

#ifndef KB_NO_THREADS

#include <locale.h>
#include <stdint.h>

#define STACK_BYTES (8 << 20) // since each frame of a search keeps a list of moves
#define ENOUGH_STACK (2 << 20)

typedef struct {
    kb_sheltered_job *job;
    void *context;
} call;

bool kb_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

// The C locale is a constant in glibc and musl, so it costs nothing to make.
void kb_run_in_c_locale(kb_sheltered_job *job, void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    job(context);
    uselocale(callers);
    if (plain)
        freelocale(plain);
}

// False too where it is not known, as on a coroutine's stack.
static bool has_enough_stack(void) {
    static _Thread_local void *lowest; // kept, since asking reads a file on the main thread
    static _Thread_local size_t size;
#ifdef __linux__
    pthread_attr_t attributes;
    if (!size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
    }
#endif
    uintptr_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest;
    return left >= ENOUGH_STACK && left <= size;
}

static void *run_call(void *argument) {
    const call *own = argument;
    kb_run_in_c_locale(own->job, own->context);
    return NULL;
}

bool kb_run_sheltered(kb_sheltered_job *job, void *context, kb_error *error) {
    call own = {job, context};
    if (has_enough_stack()) {
        run_call(&own);
        return true;
    }
    pthread_t thread;
    bool started = kb_start_thread(&thread, run_call, &own);
    if (started)
        pthread_join(thread, NULL);
    return started || kb_no_memory(error);
}

#endif
