// Describes an iteration phase by phase, for people who are learning how the search works.
#pragma once

#include "search/mcts/worker.h"

// Runs one iteration, and adds its description to `out`.
void kb_tell_iteration(kb_walker *walker, kb_text *out);
