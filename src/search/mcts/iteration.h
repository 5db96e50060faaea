// One iteration of the search: selection, expansion, playout and backup.
#pragma once

#include "search/mcts/worker.h"

// Runs `count` iterations, or fewer if the root is proven.
void kb_mcts_iterate(kb_mcts_worker *worker, int count);

// An iteration calls these four in turn. The first selects and expands, and leaves `path`, `state`
// and `turn` at the leaf. The second runs the playout. The third sets `result`; it needs the leaf's
// state only with the solver or a guide, and otherwise takes NULL.
void kb_mcts_descend(kb_mcts_worker *worker);
void kb_mcts_play_out(kb_mcts_worker *worker, int plies);
void kb_mcts_score(kb_mcts_worker *worker, const kb_state *leaf);
void kb_mcts_back_up(kb_mcts_worker *worker);

// The most plies that the playout from this iteration's leaf may take.
int kb_mcts_playout_plies(const kb_mcts_worker *worker);
