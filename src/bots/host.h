// The services that a program lends to its bots, since the library opens no files and starts no
// programs.
#pragma once

#include "base/error.h"
#include <stddef.h>

// What the library cannot do for itself. A bot that needs a NULL member is refused.
typedef struct {
    // Reads a whole file of at most `limit` bytes; the caller frees it.
    char *(*read_file)(const char *path, size_t limit, size_t *size, kb_error *error);
    // The same for a shipped net, in a build that does not embed them. See nn/shipped.h.
    char *(*read_shipped)(const char *name, size_t *size, kb_error *error);
    const struct kb_bot_kind *outside; // `exec:` bots
    int threads;    // for a bot with a time limit whose spec does not say; 0 for every core
    int ms, memory; // the same for its time and its MiB; 0 for the bot's own
} kb_host;
