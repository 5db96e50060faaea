// A sitting of `kibitz follow`. follow.c sets it up and keeps its file; follow_loop.c talks.
#pragma once

#include "cli/play/play.h"
#include "follow/follow.h"

typedef struct {
    kb_follower follower;
    kb_style style;
    kb_prompt *prompt;
    const atomic_bool *stop;
    kb_bot *bot;
    uint64_t seed;
    kb_text advised; // the move that Enter stands for, or nothing
    kb_output file;  // where the game is kept
    bool leaving;
} kb_watch;

// Asks and advises until the person leaves or the input ends.
bool kb_watch_run(kb_watch *watch, kb_error *error);

// Writes the game to its file, once it has started.
bool kb_watch_keep(kb_watch *watch, kb_error *error);
