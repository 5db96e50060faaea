// Monte Carlo tree search: UCT, or PUCT when it has a guide. Where the view fits many worlds, or a
// move ahead is secret, the tree is over information sets and each iteration has a world of its
// own. docs/researchers/mcts.md describes the method.
#pragma once

#include "search/mcts/settings.h"

// Ranks the moves of `advice` by their visits, with proven wins first and proven losses last.
// Runs at least one iteration, and fails only if there is no memory to start in.
bool kb_mcts(const kb_mcts_settings *settings, const kb_question *question, kb_advice *advice,
             kb_error *error);
