#include "search/expert/few_deals.h"

#define FIRST_EFFORT 1000 // nodes, for each move in each deal
#define TRIAL_TRIES 8     // after which it gives up, if it looks as if it will not get through
#define TRIAL_MOVES 3     // this many moves
#define EFFORT_GROWTH 4   // from one round to the next

static bool is_soon_known(const kb_view *view) {
    for (uint64_t rest = view->seen.filled.loose; rest;) {
        int pile = kb_view_pile(view, kb_pop_lowest(&rest));
        if (pile == KB_IN_KITTY || pile == KB_OUT_UNSEEN)
            return false;
    }
    return view->seen.setup.options.seats == 2;
}

bool kb_few_deals_begin(kb_few_deals *deals, const kb_belief *belief, const kb_move *moves,
                        int count) {
    if (!kb_worlds_list(&deals->worlds, belief->view, &belief->world))
        return false;
    deals->soon_known = is_soon_known(belief->view);
    deals->moves = moves;
    deals->count = count;
    memset(deals->values, KB_UNKNOWN, (size_t)count * sizeof *deals->values);
    return true;
}

void kb_few_deals_weigh(kb_few_deals *deals, const kb_belief *belief) {
    kb_worlds *worlds = &deals->worlds;
    kb_setup start = belief->world.setup;
    double total = 0;
    for (int w = 0; w < worlds->count; w++) {
        start.deal = worlds->deals[w];
        total += worlds->chances[w] *= kb_belief_weigh(belief, &start);
    }
    for (int w = 0; w < worlds->count; w++)
        worlds->chances[w] /= total;
}

// The values that a move has in some deal, as bits from KB_LOSS up.
static unsigned values_seen(const kb_few_deals *deals, int index) {
    unsigned seen = 0;
    for (int w = 0; w < deals->worlds.count; w++)
        seen |= 1U << (deals->values[index][w] - KB_LOSS);
    return seen;
}

kb_range kb_few_deals_range(const kb_few_deals *deals, int index) {
    const int8_t *values = deals->values[index];
    if (values[0] != KB_UNKNOWN && kb_popcount(values_seen(deals, index)) == 1)
        return (kb_range){kb_value_score(values[0]), kb_value_score(values[0])};
    if (!deals->soon_known)
        return (kb_range){0, 1};
    double known = 0, unknown = 0;
    for (int w = 0; w < deals->worlds.count; w++) {
        if (values[w] == KB_UNKNOWN)
            unknown += deals->worlds.chances[w];
        else
            known += deals->worlds.chances[w] * kb_value_score(values[w]);
    }
    // Only a result that every deal shares may show as 0 or 1.
    return (kb_range){(float)fmin(known, 1 - 1e-3), (float)fmax(known + unknown, 1e-3)};
}

typedef struct {
    kb_few_deals *deals;
    kb_solver *solver;
    const kb_rules *rules;
    const kb_limits *limits;
    double start;
    int seat, tries;
    bool two_sides, best_only;
    float best;                  // the highest of the moves' lows
    bool given_up[KB_MAX_MOVES]; // no further result can make its range count
} search;

static bool is_spent(const search *s) {
    double used = kb_limits_used(s->limits, s->start, kb_solver_nodes(s->solver));
    int wanted = s->deals->worlds.count * kb_min(s->deals->count, TRIAL_MOVES);
    bool hopeless = s->tries >= TRIAL_TRIES && used * wanted > 2 * s->tries;
    return used >= 1 || hopeless || kb_out_of_time(s->limits);
}

static void solve_one(search *s, int index, int world, int64_t effort) {
    kb_few_deals *deals = s->deals;
    if (s->limits->iterations)
        effort = (int64_t)fmin((double)effort,
                               (double)(s->limits->iterations - kb_solver_nodes(s->solver)));
    s->tries++;
    kb_state after = deals->worlds.states[world];
    s->rules->apply(&after, deals->moves[index]);
    kb_value solved = kb_solve_within(s->solver, &after, s->seat, effort);
    if (solved == KB_UNKNOWN)
        return;
    deals->values[index][world] = (int8_t)kb_sure_value(solved, s->two_sides);
    bool mixed = kb_popcount(values_seen(deals, index) & ~(1U << (KB_UNKNOWN - KB_LOSS))) > 1;
    s->given_up[index] = deals->values[index][world] == KB_UNKNOWN || (mixed && !deals->soon_known);
    s->best = fmaxf(s->best, kb_few_deals_range(deals, index).low);
}

static bool is_wanted(const search *s, int index) {
    return !s->given_up[index] &&
           (!s->best_only || kb_few_deals_range(s->deals, index).high > s->best);
}

// Returns whether there was anything to try.
static bool solve_round(search *s, int64_t effort) {
    bool tried = false;
    for (int i = 0; i < s->deals->count; i++) {
        for (int w = 0; w < s->deals->worlds.count; w++) {
            if (s->deals->values[i][w] != KB_UNKNOWN || !is_wanted(s, i))
                continue;
            if (is_spent(s))
                return false;
            solve_one(s, i, w, effort);
            tried = true;
        }
    }
    return tried;
}

void kb_few_deals_solve(kb_few_deals *deals, kb_solver *solver, const kb_view *view,
                        const kb_limits *limits, bool best_only) {
    const kb_record *seen = &view->seen;
    search s = {.deals = deals,
                .solver = solver,
                .rules = seen->setup.game->rules,
                .limits = limits,
                .start = kb_now(),
                .seat = view->seat,
                .two_sides = kb_solvable(&seen->setup, &seen->state, &(kb_error){0}),
                .best_only = best_only};
    kb_solver_begin(solver, limits);
    // A line too long for the solver is unknown at any effort, so the rounds must end by
    // themselves.
    for (int64_t effort = FIRST_EFFORT; effort < INT64_MAX / EFFORT_GROWTH / 2;)
        effort = solve_round(&s, effort) ? effort * EFFORT_GROWTH : INT64_MAX;
}

kb_value kb_few_deals_value(const kb_few_deals *deals, const kb_rules *rules, const kb_state *state,
                            kb_move move) {
    for (int w = 0; w < deals->worlds.count; w++)
        if (memcmp(&deals->worlds.states[w], state, rules->state_size) == 0)
            return (kb_value)deals->values[kb_find_move(deals->moves, deals->count, move)][w];
    return KB_UNKNOWN;
}
