// The constants of `expert`'s search. Each is an option of the bot, so that matches can tune it.
#pragma once

// X(name, default, least, most)
#define KB_TUNING(X)                                                                               \
    X(solver_share, 0.75, 0, 1) /* of the time, when the view fits one deal */                     \
    X(deals_share, 0.7, 0, 1)   /* and when it fits a few */                                       \
    X(nodes, 500, 1, 1e6)     /* that the solver gets for each iteration, if those are limited */  \
    X(margin, 0.14, 0, 1)     /* of advantage, within which moves are tried in a short search */   \
    X(widening, 0.5, 0, 10)   /* how much that grows with ten times the rollouts */                \
    X(prior, 12, 0, 10000)    /* the deals that the policy's advantages count as */                \
    X(clear, 2.5, 0, 100)     /* standard errors by which a move trails before it is dropped */    \
    X(leaf_nodes, 2, 0, 1000) /* for an endgame in a rollout, times the number of rollouts */      \
    X(horizon, 1, 0, 10)      /* stretches the game's own horizon in a short search */             \
    X(branch_from, 250, 0, 1e9) /* rollouts from which late ones learn our next choice */          \
    X(proposals, 4, 0, 100)     /* from which a deal is drawn in a short search */

#define KB_TUNING_FIELD(name, value, least, most) double name;

typedef struct {
    KB_TUNING(KB_TUNING_FIELD)
    int styles; // whether to guess how the others play, and exploit it
} kb_tuning;
