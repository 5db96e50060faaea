#include "nn/evaluator.h"

#include <stdlib.h>

kb_evaluator *kb_evaluator_new(const kb_model *model) {
    kb_evaluator *evaluator = aligned_alloc(_Alignof(kb_evaluator), sizeof *evaluator);
    if (evaluator) {
        evaluator->model = model;
        evaluator->keep = 0;
        evaluator->sparring = false;
        kb_evaluator_reset(evaluator);
    }
    return evaluator;
}

void kb_evaluator_reset(kb_evaluator *evaluator) {
    memset(evaluator->cache, 0, sizeof evaluator->cache);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        kb_accumulator_reset(&evaluator->policy_accumulator[seat], &evaluator->model->policy);
        kb_accumulator_reset(&evaluator->critic_accumulator[seat], &evaluator->model->critic);
    }
    if (evaluator->model->hand_model.size)
        kb_accumulator_reset(&evaluator->hand_model_accumulator, &evaluator->model->hand_model);
}

static uint64_t key_of(const kb_input *input, int words, int which) {
    uint64_t key = (uint64_t)input->stack * KB_MAX_NETS + (uint64_t)which;
    for (int i = 0; i < words; i++)
        key += kb_mix(input->words[i] + 0x9e3779b97f4a7c15U * (uint64_t)(i + 1));
    return kb_mix(key) | 1;
}

// The outputs for an input, which last until the next call.
static const float *run(kb_evaluator *evaluator, int which, kb_accumulator *sums,
                        const kb_input *input, kb_pass *pass) {
    const kb_net *net = kb_model_net(evaluator->model, which);
    if (evaluator->keep) {
        kb_net_run(net, sums, input, pass);
        return pass->outputs;
    }
    uint64_t key = key_of(input, net->shape.words, which);
    kb_cached_run *cached = &evaluator->cache[(key >> 32) % KB_CACHED_RUNS];
    if (cached->key != key) {
        kb_net_run(net, sums, input, pass);
        cached->key = key;
        memcpy(cached->outputs, pass->outputs, sizeof cached->outputs);
    }
    return cached->outputs;
}

// The policy knows nothing of open hands, and the critic little of bad moves, so each has half.
static void add_critic(kb_evaluator *evaluator, const kb_position *position, const kb_move *moves,
                       int count, kb_policy_score *scores) {
    const kb_game *game = evaluator->model->game;
    kb_utility utilities[KB_MAX_MOVES];
    float unit = position->goal == KB_GOAL_WIN
                     ? 1
                     : kb_points_unit(game, &position->state, game->rules->turn(&position->state));
    kb_evaluate_critic(evaluator, position, moves, count, utilities);
    for (int i = 0; i < count; i++) {
        float win = fminf(fmaxf(utilities[i].of[KB_GOAL_WIN], 1e-4F), 1 - 1e-4F);
        scores[i] =
            (kb_policy_score){(scores[i].advantage + utilities[i].of[position->goal] / unit) / 2,
                              (scores[i].win_advantage + win) / 2, logf(win / (1 - win))};
    }
}

int kb_evaluate_policy(kb_evaluator *evaluator, const kb_position *position, const kb_move *moves,
                       int count, kb_policy_score *scores) {
    const kb_model *model = evaluator->model;
    kb_accumulator *sums =
        &evaluator->policy_accumulator[model->game->rules->turn(&position->state)];
    int best = 0;
    model->game->features->policy(position, moves, count, evaluator->inputs);
    for (int i = 0; i < count; i++) {
        kb_pass *pass = i < evaluator->keep ? &evaluator->kept[i] : &evaluator->pass;
        const float *outputs = run(evaluator, KB_POLICY, sums, &evaluator->inputs[i], pass);
        scores[i] = (kb_policy_score){outputs[position->goal] / KB_ADVANTAGE_SCALE,
                                      outputs[KB_POLICY_WIN_ADVANTAGE] / KB_ADVANTAGE_SCALE,
                                      outputs[KB_POLICY_WIN_LOGIT]};
    }
    if (position->open)
        add_critic(evaluator, position, moves, count, scores);
    for (int i = 1; i < count; i++) {
        best = scores[i].advantage > scores[best].advantage ? i : best;
    }
    return best;
}

void kb_evaluate_critic(kb_evaluator *evaluator, const kb_position *position, const kb_move *moves,
                        int count, kb_utility *utilities) {
    const kb_game *game = evaluator->model->game;
    int seat = game->rules->turn(&position->state);
    game->features->critic(position, moves, count, evaluator->critic_inputs);
    for (int i = 0; i < count; i++) {
        kb_state after;
        kb_state_copy(game->rules, &after, &position->state);
        if (game->rules->apply(&after, moves[i]) == KB_NOBODY) {
            utilities[i] = kb_final_utility(game, &after, seat);
            continue;
        }
        const float *outputs = run(evaluator, KB_CRITIC, &evaluator->critic_accumulator[seat],
                                   &evaluator->critic_inputs[i], &evaluator->pass);
        utilities[i] = (kb_utility){{kb_sigmoid(kb_critic_output(evaluator, outputs, KB_GOAL_WIN)),
                                     kb_critic_output(evaluator, outputs, KB_GOAL_POINTS) *
                                         kb_points_unit(game, &after, seat)}};
    }
}

float kb_policy_win(const kb_policy_score *score, const kb_policy_score *best) {
    float win = kb_sigmoid(best->win_logit) + score->win_advantage - best->win_advantage;
    return fminf(fmaxf(win, 0), 1);
}

float kb_points_unit(const kb_game *game, const kb_state *state, int seat) {
    return KB_STAKES_PER_UNIT * (game->rules->has_stakes ? game->features->stake(state, seat) : 1);
}

kb_utility kb_final_utility(const kb_game *game, const kb_state *state, int seat) {
    kb_result result = {0};
    game->rules->result(state, &result);
    bool thrown_in = kb_thrown_in(&result, KB_MAX_SEATS);
    return (kb_utility){{thrown_in ? 0.5F : result.score[seat], result.points[seat]}};
}

bool kb_two_sided(const kb_game *game, const kb_state *state, int seats) {
    if (kb_bidding(game->rules, state))
        return false;
    unsigned others = ((1U << seats) - 1) & ~kb_side(game->rules, state, 0);
    return kb_side(game->rules, state, kb_lowest(others)) == others;
}

kb_utility kb_utility_to(const kb_game *game, const kb_state *state, kb_utility utility, int from,
                         int to) {
    float points = utility.of[KB_GOAL_POINTS] * kb_points_unit(game, state, to) /
                   kb_points_unit(game, state, from);
    if (kb_side(game->rules, state, from) >> to & 1)
        return (kb_utility){{utility.of[KB_GOAL_WIN], points}};
    return (kb_utility){{1 - utility.of[KB_GOAL_WIN], -points}};
}
