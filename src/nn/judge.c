#include "nn/judge.h"

#include <stdlib.h>

kb_judge *kb_judge_new(const kb_model *model) {
    kb_judge *judge = aligned_alloc(_Alignof(kb_judge), sizeof *judge);
    if (judge) {
        judge->model = model;
        judge->keep = 0;
        judge->sparring = false;
        kb_judge_reset(judge);
    }
    return judge;
}

void kb_judge_reset(kb_judge *judge) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        kb_sums_reset(&judge->policy_sums[seat], &judge->model->policy);
        kb_sums_reset(&judge->critic_sums[seat], &judge->model->critic);
    }
    if (judge->model->hand_model.size)
        kb_sums_reset(&judge->hand_model_sums, &judge->model->hand_model);
}

// The policy knows nothing of open hands, and the critic little of bad moves, so each has half.
static void add_critic(kb_judge *judge, const kb_position *position, const kb_move *moves,
                       int count, kb_opinion *opinions) {
    const kb_game *game = judge->model->game;
    kb_worth worths[KB_MAX_MOVES];
    float unit = position->goal == KB_GOAL_WIN
                     ? 1
                     : kb_points_unit(game, &position->state, game->rules->turn(&position->state));
    kb_judge_critic(judge, position, moves, count, worths);
    for (int i = 0; i < count; i++) {
        float win = fminf(fmaxf(worths[i].of[KB_GOAL_WIN], 1e-4F), 1 - 1e-4F);
        opinions[i] = (kb_opinion){(opinions[i].merit + worths[i].of[position->goal] / unit) / 2,
                                   (opinions[i].win_merit + win) / 2, logf(win / (1 - win))};
    }
}

int kb_judge_policy(kb_judge *judge, const kb_position *position, const kb_move *moves, int count,
                    kb_opinion *opinions) {
    const kb_model *model = judge->model;
    kb_sums *sums = &judge->policy_sums[model->game->rules->turn(&position->state)];
    int best = 0;
    model->game->features->policy(position, moves, count, judge->inputs);
    for (int i = 0; i < count; i++) {
        kb_pass *pass = i < judge->keep ? &judge->kept[i] : &judge->pass;
        kb_net_run(&model->policy, sums, &judge->inputs[i], pass);
        opinions[i] = (kb_opinion){pass->outputs[position->goal] / KB_MERIT_SCALE,
                                   pass->outputs[KB_POLICY_WIN_MERIT] / KB_MERIT_SCALE,
                                   pass->outputs[KB_POLICY_WIN_LOGIT]};
    }
    if (position->open)
        add_critic(judge, position, moves, count, opinions);
    for (int i = 1; i < count; i++) {
        best = opinions[i].merit > opinions[best].merit ? i : best;
    }
    return best;
}

void kb_judge_critic(kb_judge *judge, const kb_position *position, const kb_move *moves, int count,
                     kb_worth *worths) {
    const kb_game *game = judge->model->game;
    int seat = game->rules->turn(&position->state);
    game->features->critic(position, moves, count, judge->critic_inputs);
    for (int i = 0; i < count; i++) {
        kb_state after;
        kb_state_copy(game->rules, &after, &position->state);
        if (game->rules->apply(&after, moves[i]) == KB_NOBODY) {
            worths[i] = kb_final_worth(game, &after, seat);
            continue;
        }
        kb_net_run(&judge->model->critic, &judge->critic_sums[seat], &judge->critic_inputs[i],
                   &judge->pass);
        worths[i] = (kb_worth){
            {kb_sigmoid(kb_critic_output(judge, KB_GOAL_WIN)),
             kb_critic_output(judge, KB_GOAL_POINTS) * kb_points_unit(game, &after, seat)}};
    }
}

float kb_opinion_win(const kb_opinion *opinion, const kb_opinion *best) {
    float win = kb_sigmoid(best->win_logit) + opinion->win_merit - best->win_merit;
    return fminf(fmaxf(win, 0), 1);
}

float kb_points_unit(const kb_game *game, const kb_state *state, int seat) {
    return KB_STAKES_PER_UNIT * (game->rules->has_stakes ? game->features->stake(state, seat) : 1);
}

kb_worth kb_final_worth(const kb_game *game, const kb_state *state, int seat) {
    kb_result result = {0};
    game->rules->result(state, &result);
    bool thrown_in = kb_thrown_in(&result, KB_MAX_SEATS);
    return (kb_worth){{thrown_in ? 0.5F : result.score[seat], result.points[seat]}};
}

bool kb_two_sided(const kb_game *game, const kb_state *state, int seats) {
    if (kb_bidding(game->rules, state))
        return false;
    unsigned others = ((1U << seats) - 1) & ~kb_side(game->rules, state, 0);
    return kb_side(game->rules, state, kb_lowest(others)) == others;
}

kb_worth kb_worth_to(const kb_game *game, const kb_state *state, kb_worth worth, int from, int to) {
    float points = worth.of[KB_GOAL_POINTS] * kb_points_unit(game, state, to) /
                   kb_points_unit(game, state, from);
    if (kb_side(game->rules, state, from) >> to & 1)
        return (kb_worth){{worth.of[KB_GOAL_WIN], points}};
    return (kb_worth){{1 - worth.of[KB_GOAL_WIN], -points}};
}
