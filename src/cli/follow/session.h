// The state of `kibitz follow`, and saving its game.
#pragma once

#include "cli/cli.h"
#include "cli/prompt.h"
#include "follow/entries.h"
#include "follow/saving.h"

typedef struct {
    kb_follower follower;
    kb_style style;
    kb_prompt *prompt;
    const atomic_bool *stop;
    kb_bot *bot;
    uint64_t seed;
    kb_text advised; // the move that Enter stands for, or nothing
    kb_output file;  // where the game is kept
    bool quitting;
} kb_follow_session;

// Writes the game to its file, once it has started.
bool kb_follow_autosave(kb_follow_session *session, kb_error *error);
