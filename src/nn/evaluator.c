#include "nn/evaluator.h"

#include <stdlib.h>

kb_evaluator *kb_evaluator_new(const kb_model *model) {
    kb_evaluator *evaluator = aligned_alloc(_Alignof(kb_evaluator), sizeof *evaluator);
    if (evaluator) {
        evaluator->model = model;
        evaluator->keep = 0;
        evaluator->sparring = false;
        for (int i = 0; i < KB_MAX_INPUT_WORDS; i++)
            evaluator->salts[i] = kb_mix((uint64_t)i + 1);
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

// UMAC's NH hash, which takes one short multiplication a word.
static uint64_t key_of(const kb_evaluator *evaluator, int which, const kb_input *input) {
    uint64_t key = kb_mix((uint64_t)input->stack * KB_MAX_NETS + (uint64_t)which);
    for (int i = 0; i < kb_model_net(evaluator->model, which)->shape.words; i++) {
        uint64_t salted = input->words[i] ^ evaluator->salts[i];
        key += (salted & UINT32_MAX) * (salted >> 32);
    }
    return kb_mix(key) | 1;
}

// Inputs that wait to be run together, and where their outputs go.
typedef struct {
    kb_evaluator *evaluator;
    int which, seat;
    kb_pass *kept; // where the next passes go, or NULL
    int count;
    const kb_input *inputs[KB_RUNS_TOGETHER];
    float *outputs[KB_RUNS_TOGETHER];
    uint64_t keys[KB_RUNS_TOGETHER];
} group;

static kb_cached_run *cached_at(kb_evaluator *evaluator, uint64_t key) {
    return &evaluator->cache[(key >> 32) % KB_CACHED_RUNS];
}

static void run_group(group *g) {
    kb_evaluator *evaluator = g->evaluator;
    kb_accumulator *sums =
        g->which == KB_POLICY ? evaluator->policy_accumulator : evaluator->critic_accumulator;
    kb_pass *passes = g->kept ? g->kept : evaluator->passes;
    kb_net_run_all(kb_model_net(evaluator->model, g->which), &sums[g->seat], g->inputs, g->count,
                   passes);
    for (int i = 0; i < g->count; i++) {
        memcpy(g->outputs[i], passes[i].outputs, sizeof(float[KB_MOVE_OUTPUTS]));
        if (evaluator->keep)
            continue;
        kb_cached_run *cached = cached_at(evaluator, g->keys[i]);
        cached->key = g->keys[i];
        memcpy(cached->outputs, passes[i].outputs, sizeof cached->outputs);
    }
    g->kept = g->kept ? g->kept + g->count : NULL;
    g->count = 0;
}

// `outputs` are written by the next run_group at the latest.
static void ask(group *g, const kb_input *input, float *outputs) {
    if (!g->evaluator->keep) {
        uint64_t key = g->keys[g->count] = key_of(g->evaluator, g->which, input);
        const kb_cached_run *cached = cached_at(g->evaluator, key);
        if (cached->key == key) {
            memcpy(outputs, cached->outputs, sizeof cached->outputs);
            return;
        }
    }
    g->inputs[g->count] = input;
    g->outputs[g->count++] = outputs;
    if (g->count == KB_RUNS_TOGETHER)
        run_group(g);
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
    group g = {.evaluator = evaluator,
               .which = KB_POLICY,
               .seat = model->game->rules->turn(&position->state),
               .kept = evaluator->keep ? evaluator->kept : NULL};
    float outputs[KB_MAX_MOVES][KB_MOVE_OUTPUTS];
    int best = 0;
    model->game->features->policy(position, moves, count, evaluator->inputs);
    for (int i = 0; i < count; i++) {
        if (g.kept && i == evaluator->keep) {
            run_group(&g);
            g.kept = NULL;
        }
        ask(&g, &evaluator->inputs[i], outputs[i]);
    }
    run_group(&g);
    for (int i = 0; i < count; i++)
        scores[i] = (kb_policy_score){outputs[i][position->goal] / KB_ADVANTAGE_SCALE,
                                      outputs[i][KB_POLICY_WIN_ADVANTAGE] / KB_ADVANTAGE_SCALE,
                                      outputs[i][KB_POLICY_WIN_LOGIT]};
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
    group g = {.evaluator = evaluator, .which = KB_CRITIC, .seat = seat};
    float outputs[KB_MAX_MOVES][KB_MOVE_OUTPUTS], units[KB_MAX_MOVES];
    bool over[KB_MAX_MOVES];
    game->features->critic(position, moves, count, evaluator->critic_inputs);
    for (int i = 0; i < count; i++) {
        kb_state after;
        kb_state_copy(game->rules, &after, &position->state);
        over[i] = game->rules->apply(&after, moves[i]) == KB_NOBODY;
        if (over[i]) {
            utilities[i] = kb_final_utility(game, &after, seat);
        } else {
            units[i] = kb_points_unit(game, &after, seat);
            ask(&g, &evaluator->critic_inputs[i], outputs[i]);
        }
    }
    run_group(&g);
    for (int i = 0; i < count; i++)
        if (!over[i])
            utilities[i] =
                (kb_utility){{kb_sigmoid(kb_critic_output(evaluator, outputs[i], KB_GOAL_WIN)),
                              kb_critic_output(evaluator, outputs[i], KB_GOAL_POINTS) * units[i]}};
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
