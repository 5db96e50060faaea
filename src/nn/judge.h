// Scores moves with a model. A judge keeps each seat's first-layer sums from one position to the
// next, so it is quickest along a game. It serves one thread at a time.
#pragma once

#include "nn/model.h"

// What a move or a position is worth to a seat, by kb_goal: a win chance, and points.
typedef struct {
    float of[2];
} kb_worth;

// What the policy makes of a move.
typedef struct {
    float merit; // for the position's goal, as a win chance or in units of points
    float win_merit, win_logit;
} kb_opinion;

typedef struct {
    kb_sums policy_sums[KB_MAX_SEATS], critic_sums[KB_MAX_SEATS], hand_model_sums;
    kb_pass pass;
    // Each move's, from the last call for that net.
    kb_input inputs[KB_MAX_MOVES], critic_inputs[KB_MAX_MOVES];
    kb_input hand_model_input;
    // Where a learner wants the passes of the policy's first `keep` moves; at first none.
    kb_pass *kept;
    int keep;
    bool sparring; // the play is taken to be against the sparring partner; at first not
    const kb_model *model;
} kb_judge;

// For free(). NULL if there is no memory.
kb_judge *kb_judge_new(const kb_model *model);

// Needed when the weights have changed.
void kb_judge_reset(kb_judge *judge);

// From the mover's view. Returns the index of the move with the highest merit.
int kb_judge_policy(kb_judge *judge, const kb_position *position, const kb_move *moves, int count,
                    kb_opinion *opinions);

// With every hand open, for the mover. A move that ends the game gets its true result.
void kb_judge_critic(kb_judge *judge, const kb_position *position, const kb_move *moves, int count,
                     kb_worth *worths);

// The critic's output for a goal, after a run of it.
static inline float kb_critic_output(const kb_judge *judge, kb_goal goal) {
    const float *outputs = judge->pass.outputs;
    return outputs[goal] + (judge->sparring ? outputs[KB_CRITIC_SPARRING + goal] : 0);
}

// The win chance of a move, given the policy's opinion of it and of the best move.
float kb_opinion_win(const kb_opinion *opinion, const kb_opinion *best);

// The points that one unit of a net's output stands for.
float kb_points_unit(const kb_game *game, const kb_state *state, int seat);

// The result of a finished game. A deal that is thrown in is neither won nor lost.
kb_worth kb_final_worth(const kb_game *game, const kb_state *state, int seat);

// Whether there are just two sides, so that what one wins the other loses.
bool kb_two_sided(const kb_game *game, const kb_state *state, int seats);

// With two sides, what `worth` to the seat `from` is to the seat `to`.
kb_worth kb_worth_to(const kb_game *game, const kb_state *state, kb_worth worth, int from, int to);

// The highest of log odds with this noise added is a draw from them.
static inline float kb_gumbel(kb_rng *rng) {
    return -logf(-logf(kb_rng_unit(rng) + 1e-9F) + 1e-9F);
}

static inline float kb_sigmoid(float logit) {
    return 1 / (1 + expf(-logit));
}
