// One rollout: a move is played on in one deal, every seat choosing in its style from its own view.
// The critic scores it along the way, and the solver ends it where it can.
#pragma once

#include "interface/heuristics.h"
#include "search/belief/belief.h"
#include "search/expert/next_choice.h"
#include "search/solver/solver.h"

typedef struct {
    const kb_belief *belief; // has the deal and the evaluator
    kb_solver *solver;
    kb_next_choices *next_choices; // NULL leaves the viewer's next choice to the policy
    float unit;                    // of the goal
    int64_t leaf_nodes;            // for each try at an endgame; 0 for none
    kb_horizon horizon;
    bool keep_to_wins; // the viewer takes a win in sight where he has one
    bool sound;        // every seat plays soundly, whatever the belief's styles
    uint64_t salt;     // see kb_style_choose
} kb_rollout;

// What the move comes to for the viewer.
kb_utility kb_roll_out(const kb_rollout *rollout, kb_move move);
