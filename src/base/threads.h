// Running one job on several threads. A build with KB_NO_THREADS runs the shares in turn.
#pragma once

#define KB_MAX_THREADS 256

// The cores that this process may use.
int kb_cores(void);

// Calls job(context, i) for each i below `count` (at most KB_MAX_THREADS) and waits for all.
// Share 0 runs on the calling thread, and so does any share whose thread cannot be started:
// shares must not wait for each other.
void kb_parallel(int count, void (*job)(void *context, int index), void *context);
