#include "search/mcts/net_guide.h"
#include "search/policy_ranking.h"
#include <stdlib.h>

// A move that the policy puts this much lower in win chance gets a prior e times smaller.
#define PRIOR_TEMPERATURE 0.1F

// The position after the line's first `length` moves.
static kb_position position_at(const kb_net_guide *own, const kb_guide_query *at, int length) {
    kb_position position = own->root;
    position.state = *at->root;
    for (int i = 0; i < length; i++)
        kb_position_apply(at->view->seen.setup.game, &position, at->line[i]);
    return position;
}

static void give_priors(const void *context, const kb_guide_query *at, const kb_move *moves,
                        int count, float *priors) {
    const kb_net_guide *own = context;
    kb_position position = position_at(own, at, at->length);
    kb_policy_score scores[KB_MAX_MOVES];
    int best = kb_evaluate_policy(own->evaluators[at->thread], &position, moves, count, scores);
    float total = 0;
    for (int i = 0; i < count; i++)
        total += priors[i] =
            expf((scores[i].advantage - scores[best].advantage) / PRIOR_TEMPERATURE);
    for (int i = 0; i < count; i++)
        priors[i] /= total;
}

// The critic gives the win chance of the side that made the last move. When that side wins one of
// the others loses, and each is taken to be equally likely.
static void give_value(const void *context, const kb_guide_query *at, float *scores) {
    const kb_net_guide *own = context;
    const kb_setup *setup = &at->view->seen.setup;
    const kb_rules *rules = setup->game->rules;
    kb_position before = position_at(own, at, at->length - 1);
    kb_utility utility;
    kb_evaluate_critic(own->evaluators[at->thread], &before, &at->line[at->length - 1], 1,
                       &utility);
    unsigned side = kb_side(rules, at->state, rules->turn(&before.state));
    int other_sides = -1;
    for (int seat = 0; seat < setup->options.seats; seat++)
        other_sides += kb_lowest(kb_side(rules, at->state, seat)) == seat;
    float win = utility.of[KB_GOAL_WIN];
    for (int seat = 0; seat < setup->options.seats; seat++)
        scores[seat] = side >> seat & 1 ? win : 1 - win / (float)other_sides;
}

bool kb_net_guide_open(kb_net_guide *own, const kb_model *model, int threads, kb_error *error) {
    own->guide = (kb_guide){own, give_priors, give_value};
    for (; own->threads < threads; own->threads++) {
        own->evaluators[own->threads] = kb_evaluator_new(model);
        if (!own->evaluators[own->threads])
            return kb_no_memory(error);
    }
    return true;
}

void kb_net_guide_close(kb_net_guide *own) {
    while (own->threads > 0)
        free(own->evaluators[--own->threads]);
}

const kb_guide *kb_net_guide_begin(kb_net_guide *own, const kb_view *view) {
    own->root = kb_position_of(view, KB_GOAL_WIN);
    for (int i = 0; i < own->threads; i++)
        kb_evaluator_reset(own->evaluators[i]);
    return &own->guide;
}
