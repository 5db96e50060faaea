#include "search/belief/style.h"

#include "interface/heuristics.h"

static const struct {
    float prior;       // log odds against KB_SOUND
    float temperature; // of the policy as a model of his moves
    float surprise;    // how often he makes any move at all
    float noise;       // in the advantages of his moves in a rollout
} styles[KB_STYLES] = {
    [KB_SOUND] = {0, 0.02F, 0.03F, 0.01F},
    [KB_BY_RULES] = {.prior = -0.3F, .surprise = 0.35F},
    [KB_BY_HABIT] = {.prior = -0.3F, .surprise = 0.2F},
    [KB_CARELESS] = {-0.8F, 0.06F, 0.7F, 0.15F},
};

// NULL for a style that goes by the net.
static const kb_policy *policy_of(const kb_game *game, kb_play_style style) {
    const kb_policy *policy = &game->heuristics->policies[style == KB_BY_HABIT];
    return (style == KB_BY_RULES || style == KB_BY_HABIT) && policy->name ? policy : NULL;
}

kb_style_odds kb_style_prior(const kb_game *game) {
    kb_style_odds odds;
    for (int style = 0; style < KB_STYLES; style++)
        odds.of[style] = styles[style].prior;
    if (!policy_of(game, KB_BY_HABIT))
        odds.of[KB_BY_HABIT] = -INFINITY;
    return odds;
}

kb_play_style kb_style_draw(const float *chances, kb_rng *rng) {
    float left = kb_rng_unit(rng);
    int style = KB_STYLES - 1;
    for (; style > KB_SOUND && left >= chances[style]; style--)
        left -= chances[style];
    return (kb_play_style)style;
}

static kb_move by_policy(const kb_policy *policy, const kb_position *position, uint64_t salt) {
    kb_rng rng = kb_rng_from(salt);
    return policy->choose(&position->state, &rng);
}

// The policy's scores of a move that was made, and of the plausible moves beside it.
typedef struct {
    kb_policy_score scores[KB_MAX_MOVES];
    int count, best, made;
} choice;

static void score_choice(kb_evaluator *evaluator, const kb_position *position, kb_move *moves,
                         int count, kb_move made, choice *c) {
    const kb_heuristics *heuristics = evaluator->model->game->heuristics;
    c->count =
        heuristics->plausible ? heuristics->plausible(&position->state, moves, count) : count;
    c->made = kb_find_move(moves, c->count, made);
    if (c->made < 0)
        moves[c->made = c->count++] = made;
    c->best = kb_evaluate_policy(evaluator, position, moves, c->count, c->scores);
}

static float softmax_of(const choice *c, float temperature) {
    float total = 0, own = 0;
    for (int i = 0; i < c->count; i++) {
        float weight =
            expf(fmaxf((c->scores[i].advantage - c->scores[c->best].advantage) / temperature, -30));
        total += weight;
        own = i == c->made ? weight : own;
    }
    return own / total;
}

kb_style_odds kb_style_chances(kb_evaluator *evaluator, const kb_position *position, kb_move made,
                               unsigned wanted) {
    const kb_game *game = evaluator->model->game;
    kb_move moves[KB_MAX_MOVES];
    kb_style_odds odds = {0};
    int count = game->rules->moves(&position->state, moves);
    choice c;
    c.count = 0;
    for (uint64_t rest = count > 1 ? wanted : 0; rest;) {
        int style = kb_pop_lowest(&rest);
        const kb_policy *policy = policy_of(game, (kb_play_style)style);
        if (!policy && style == KB_BY_HABIT)
            continue;
        if (!policy && !c.count)
            score_choice(evaluator, position, moves, count, made, &c);
        float meant = policy ? (float)(by_policy(policy, position, 0) == made)
                             : softmax_of(&c, styles[style].temperature);
        float surprise = styles[style].surprise;
        odds.of[style] = logf((1 - surprise) * meant + surprise / (float)count);
    }
    return odds;
}

kb_move kb_style_choose(kb_evaluator *evaluator, const kb_position *position, kb_play_style style,
                        const kb_move *moves, int count, uint64_t salt) {
    if (count == 1)
        return moves[0];
    const kb_policy *policy = policy_of(evaluator->model->game, style);
    if (policy)
        return by_policy(policy, position, salt);
    kb_policy_score scores[KB_MAX_MOVES];
    int best = 0;
    kb_evaluate_policy(evaluator, position, moves, count, scores);
    for (int i = 0; i < count; i++) {
        scores[i].advantage +=
            styles[style].noise * (float)(kb_mix(salt + moves[i]) >> 40) * 0x1p-24F;
        best = scores[i].advantage > scores[best].advantage ? i : best;
    }
    return moves[best];
}
