// The arena's results for programs.
#pragma once

#include "cli/arena/plan.h"

json_t *kb_arena_json(const kb_arena *arena);
