// Time for deadlines and measurements.
#pragma once

#include <time.h>

// Seconds since some fixed moment. Never goes back.
static inline double kb_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
