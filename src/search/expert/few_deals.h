// Where few deals fit a view, the solver goes through them all.
#pragma once

#include "record/worlds.h"
#include "search/belief/belief.h"
#include "search/solver/proof.h"

// What a move is known to score, at least and at most.
typedef struct {
    float low, high;
} kb_range;

typedef struct {
    kb_worlds worlds;
    // The solver knows the deal, and the players must guess it. So its mean over the deals counts
    // only if the unseen cards will soon be drawn and known; else only a result that all share.
    bool soon_known;
    const kb_move *moves;
    int count;
    int8_t values[KB_MAX_MOVES][KB_MAX_WORLDS]; // each a kb_value
} kb_few_deals;

// False if too many deals fit. No move is solved yet.
bool kb_few_deals_begin(kb_few_deals *deals, const kb_belief *belief, const kb_move *moves,
                        int count);

// Gives the deals the belief's chances. Needed once, before they are solved, if `soon_known`.
void kb_few_deals_weigh(kb_few_deals *deals, const kb_belief *belief);

// Solves what the limits allow, whose `iterations` are nodes. With `best_only` it leaves the moves
// that cannot be better than another.
void kb_few_deals_solve(kb_few_deals *deals, kb_solver *solver, const kb_view *view,
                        const kb_limits *limits, bool best_only);

kb_range kb_few_deals_range(const kb_few_deals *deals, int index);

// What `move` is solved to be worth in the deal that led to `state`.
kb_value kb_few_deals_value(const kb_few_deals *deals, const kb_rules *rules, const kb_state *state,
                            kb_move move);
