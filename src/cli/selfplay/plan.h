// What `kibitz selfplay` is asked for, and what it has done.
#pragma once

#include "cli/cli.h"

typedef struct {
    kb_setup setup;
    const char *bot, *path;
    int games, threads;
    int played;      // fewer than `games` after Ctrl-C
    kb_text written; // where they are: `path`, unless that was another run's
} kb_selfplay;
