#include "search/solver/best_response.h"

#define MAX_DEPTH 48 // in moves of our side; it bounds the stack

typedef struct {
    const kb_game *game;
    const kb_policy *policy;
    int seat;
    unsigned side;
    int nodes; // left
    kb_rng rng;
} search;

static kb_value result_of(const search *s, const kb_state *state) {
    kb_result result = {0};
    s->game->rules->result(state, &result);
    return result.score[s->seat] > 0.5F ? KB_WIN : result.score[s->seat] < 0.5F ? KB_LOSS : KB_DRAW;
}

static kb_value respond(search *s, kb_state *state, int depth) {
    const kb_rules *rules = s->game->rules;
    int turn = rules->turn(state);
    while (turn != KB_NOBODY && !(s->side >> turn & 1))
        turn = rules->apply(state, s->policy->choose(state, &s->rng));
    if (turn == KB_NOBODY)
        return result_of(s, state);
    kb_move moves[KB_MAX_MOVES];
    const kb_solving *solving = s->game->solving;
    int count =
        solving && solving->moves ? solving->moves(state, true, moves) : rules->moves(state, moves);
    kb_value best = KB_LOSS;
    for (int i = 0; i < count && best != KB_WIN && depth > 0 && s->nodes-- > 0; i++) {
        kb_state next;
        kb_state_copy(rules, &next, state);
        rules->apply(&next, moves[i]);
        best = kb_max(best, respond(s, &next, depth - 1));
    }
    return best;
}

kb_value kb_best_response(const kb_game *game, const kb_state *state, int seat,
                          const kb_policy *policy, int nodes) {
    search s = {game, policy, seat, kb_side(game->rules, state, seat), nodes, kb_rng_from(0)};
    kb_state start = *state;
    return respond(&s, &start, MAX_DEPTH);
}
