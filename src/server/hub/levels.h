// The bots' levels, each an index into kb_level_words.
#pragma once

#include "base/error.h"
#include <jansson.h>

#define KB_EXPERT_LEVEL 3

// Reads a level's name. NULL or null leaves *level alone.
bool kb_read_level(const json_t *name, int *level, kb_error *error);
// Whether the level searches for a noticeable time.
bool kb_level_is_slow(int level);
// The spec of the bot that the server uses for it.
const char *kb_level_spec(int level);
