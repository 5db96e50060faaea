// Picks the nodes of a tree that are worth showing, and puts their moves and boards into words.
#pragma once

#include "search/mcts/inspect.h"
#include "search/mcts/worker.h"

// Writes the tree if it is wanted. False if memory ran out, here or in the trace.
bool kb_inspect_finish(kb_inspect *inspect, const kb_mcts_worker *worker);
