// Describes an iteration phase by phase, for people who are learning how the search works.
#pragma once

#include "search/mcts/worker.h"

// Runs one iteration, and adds its description to `out`.
void kb_mcts_trace_iteration(kb_mcts_worker *worker, kb_text *out);
