// One iteration of the search: selection, expansion, playout and backup.
#pragma once

#include "search/mcts/worker.h"

// Runs `count` iterations, or fewer if the root is proven.
void kb_walk_run(kb_walker *walker, int count);

// An iteration is these four in turn. The first selects and expands, and leaves `path`, `state`
// and `turn` at the leaf. The second plays on. The third sets `result`; it needs the leaf's state
// only with the solver or a guide, and otherwise takes NULL.
void kb_walk_descend(kb_walker *walker);
void kb_walk_play_out(kb_walker *walker, int plies);
void kb_walk_score(kb_walker *walker, const kb_state *leaf);
void kb_walk_back_up(kb_walker *walker);

// The most plies that the playout from this iteration's leaf may take.
int kb_walk_plies(const kb_walker *walker);
