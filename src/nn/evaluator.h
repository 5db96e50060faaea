// Scores moves with a model. An evaluator keeps each seat's first-layer sums from one position to
// the next, so it is quickest along a game. It serves one thread at a time.
#pragma once

#include "nn/model.h"

// What a move or a position is worth to a seat, by kb_goal: a win chance, and points.
typedef struct {
    float of[2];
} kb_utility;

// What the policy makes of a move.
typedef struct {
    float advantage; // for the position's goal, as a win chance or in units of points
    float win_advantage, win_logit;
} kb_policy_score;

#define KB_MOVE_OUTPUTS 4 // that count, of a net that scores moves
#define KB_CACHED_RUNS 4096
#define KB_RUNS_TOGETHER 8

// The outputs of an earlier run. Rollouts meet the same input again and again, since a
// seat's view is alike in many deals.
typedef struct {
    uint64_t key;
    float outputs[KB_MOVE_OUTPUTS];
} kb_cached_run;

typedef struct {
    kb_accumulator policy_accumulator[KB_MAX_SEATS], critic_accumulator[KB_MAX_SEATS],
        hand_model_accumulator;
    kb_pass pass, passes[KB_RUNS_TOGETHER];
    // Each move's, from the last call for that net.
    kb_input inputs[KB_MAX_MOVES], critic_inputs[KB_MAX_MOVES];
    kb_input hand_model_input;
    // Where a learner wants the passes of the policy's first `keep` moves; at first none.
    kb_pass *kept;
    int keep;
    bool sparring; // the play is taken to be against the training opponent; at first not
    const kb_model *model;
    uint64_t salts[KB_MAX_INPUT_WORDS];  // of the cache's keys
    kb_cached_run cache[KB_CACHED_RUNS]; // unused while `keep` is set
} kb_evaluator;

// For free(). NULL if there is no memory.
kb_evaluator *kb_evaluator_new(const kb_model *model);

// Needed when the weights have changed.
void kb_evaluator_reset(kb_evaluator *evaluator);

// From the mover's view. Returns the index of the move with the highest advantage.
int kb_evaluate_policy(kb_evaluator *evaluator, const kb_position *position, const kb_move *moves,
                       int count, kb_policy_score *scores);

// With every hand open, for the mover. A move that ends the game gets its true result.
void kb_evaluate_critic(kb_evaluator *evaluator, const kb_position *position, const kb_move *moves,
                        int count, kb_utility *utilities);

// The critic's output for a goal, from those of a run.
static inline float kb_critic_output(const kb_evaluator *evaluator, const float *outputs,
                                     kb_goal goal) {
    return outputs[goal] + (evaluator->sparring ? outputs[KB_CRITIC_SPARRING + goal] : 0);
}

// The win chance of a move, given the policy's score of it and of the best move.
float kb_policy_win(const kb_policy_score *score, const kb_policy_score *best);

// The points that one unit of a net's output stands for.
float kb_points_unit(const kb_game *game, const kb_state *state, int seat);

// The result of a finished game. A deal that is thrown in is neither won nor lost.
kb_utility kb_final_utility(const kb_game *game, const kb_state *state, int seat);

// Whether there are just two sides, so that what one wins the other loses.
bool kb_two_sided(const kb_game *game, const kb_state *state, int seats);

// With two sides, what `utility` to the seat `from` is to the seat `to`.
kb_utility kb_utility_to(const kb_game *game, const kb_state *state, kb_utility utility, int from,
                         int to);

// The highest of log odds with this noise added is a draw from them.
static inline float kb_gumbel(kb_rng *rng) {
    return -logf(-logf(kb_rng_unit(rng) + 1e-9F) + 1e-9F);
}

static inline float kb_sigmoid(float logit) {
    return 1 / (1 + expf(-logit));
}
