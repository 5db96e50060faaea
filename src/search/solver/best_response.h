// The best reply to an opponent whose moves can be foretold, with all cards open.
#pragma once

#include "interface/heuristics.h"
#include "interface/solving.h"

// The best result for the side of `seat` that a search of up to `nodes` positions finds, if all
// the other sides play by `policy`.
kb_value kb_best_response(const kb_game *game, const kb_state *state, int seat,
                          const kb_policy *policy, int nodes);
