// Selection, expansion and backup for UCT where nothing is hidden.
#pragma once

#include "search/mcts/worker.h"

// The descent from the root to a leaf.
void kb_uct_descend(kb_mcts_worker *worker);

// Counts a visit to each node below the root, on a path that kb_uct_descend took.
void kb_uct_back_up(kb_mcts_worker *worker);
