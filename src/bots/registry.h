// The kinds of bot, by name.
#pragma once

#include "bots/kind.h"

// The kind that `spec` names in this game, and the name to call it by.
const kb_bot_kind *kb_bot_kind_find(const char *spec, const kb_game *game, const kb_host *host,
                                    const char **name, kb_error *error);
