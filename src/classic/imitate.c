#include "classic/imitate.h"

#define EXPLORATION_RATE 0.3F // without random moves it would play one game over and over
#define DISCOUNT 0.8F         // a move's loss weight, as a share of the next move's
#define LEARNING_RATE 0.01F

typedef struct {
    kb_marks marks;
    kb_move move;
    int seat;
} turn_taken;

static kb_move choose(kb_classic_learner *learner, const kb_state *state, kb_marks marks) {
    kb_move moves[KB_MAX_BOARD_MOVES];
    int count = learner->net.game->rules->moves(state, moves);
    if (kb_rng_unit(&learner->rng) < EXPLORATION_RATE)
        return moves[kb_rng_below(&learner->rng, count)];
    kb_sigmoid_pass pass;
    kb_sigmoid_run(&learner->net, marks, &pass);
    kb_move best = moves[0];
    for (int i = 1; i < count; i++)
        best = pass.outputs[moves[i]] > pass.outputs[best] ? moves[i] : best;
    return best;
}

void kb_imitate(kb_classic_learner *learner, const kb_setup *setup, double progress) {
    const kb_rules *rules = setup->game->rules;
    turn_taken turns[KB_MAX_CELLS];
    int count = 0;
    kb_state state;
    rules->begin(setup, &state);
    for (int seat = rules->turn(&state); seat != KB_NOBODY; count++) {
        kb_marks marks = learner->net.board->marks(&state);
        turns[count] = (turn_taken){marks, choose(learner, &state, marks), seat};
        seat = rules->apply(&state, turns[count].move);
    }
    kb_result result;
    rules->result(&state, &result);
    // The winner's moves are pulled towards 1, the loser's towards 0, and in a draw both halfway.
    float loss_weight = 1;
    while (count > 0) {
        const turn_taken *turn = &turns[--count];
        float targets[KB_MAX_BOARD_MOVES] = {0}, loss_weights[KB_MAX_BOARD_MOVES] = {0};
        targets[turn->move] = result.score[turn->seat];
        loss_weights[turn->move] = loss_weight;
        kb_classic_learner_add_gradient(learner, turn->marks, targets, loss_weights);
        loss_weight *= DISCOUNT;
    }
    kb_classic_learner_step(learner, LEARNING_RATE * (float)(1 - progress));
}
