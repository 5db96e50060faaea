// A shell command that answers a line with a line. It runs in a process group of its own, so that
// Ctrl-C does not reach it, and so that ending it also ends whatever it has started.
#pragma once

#include "search/search.h"
#include <sys/types.h>

#define KB_MAX_REPLY_BYTES (1 << 20)

// Start it as {0}.
typedef struct {
    pid_t pid;  // 0 unless it has been started
    int socket; // its standard input and output
    size_t length;
    char reply[KB_MAX_REPLY_BYTES];
} kb_child;

bool kb_child_start(kb_child *child, const char *command, kb_error *error);

// Sends `request`, which ends with a line end, and reads one line into `reply` and `length`.
// Fails after `timeout` seconds, or soon after `stop` (which may be NULL) is set.
bool kb_child_ask(kb_child *child, const kb_text *request, double timeout, const atomic_bool *stop,
                  kb_error *error);

// Ends its input, gives it `grace` seconds to leave, kills its group and reaps it. Returns its
// exit status, or -1 if it did not exit by itself or had not been started.
int kb_child_end(kb_child *child, double grace);
