// `minimax`: the exact solver where it can finish, and else as deep a search as the limits allow.
#include "bots/kind.h"
#include "interface/heuristics.h"
#include "search/solver/estimate.h"

#define DEFAULT_MS 1000
#define EXACT_SHARE 0.7 // the exact solver's share of the limits; the rest is for an estimate

static const kb_option options[] = {KB_SEARCH_OPTIONS, {0}};

static bool open_minimax(kb_bot *bot, const char *spec, const kb_host *host, kb_error *error) {
    (void)spec, (void)host;
    kb_setup setup = {.game = bot->game, .options = bot->options};
    bot->own = kb_solver_open(&setup, (size_t)bot->settings.memory << 20, error);
    return bot->own != NULL;
}

static void close_minimax(kb_bot *bot) {
    kb_solver_close(bot->own);
}

// The searches take the first of equals, so this makes them choose at random.
static void shuffle_moves(const kb_question *question, kb_move *moves) {
    for (int i = 0; i < question->count; i++) {
        int at = kb_rng_below(question->rng, i + 1);
        moves[i] = question->moves[i];
        moves[i] = moves[at];
        moves[at] = question->moves[i];
    }
}

static kb_move by_rules(const kb_question *question) {
    const kb_record *seen = &question->view->seen;
    return seen->setup.game->heuristics->policies->choose(&seen->state, question->rng);
}

// Lists the moves with what is proved of them, and a key to rank each by.
static void list_values(const kb_question *question, const kb_move *moves, const kb_value *values,
                        kb_advice *advice, double *keys) {
    bool two_sides =
        kb_solvable(&question->view->seen.setup, &question->view->seen.state, &(kb_error){0});
    for (int i = 0; i < question->count; i++) {
        bool known = values[i] != KB_UNKNOWN;
        advice->moves[i].move = moves[i];
        keys[i] = known ? (values[i] + 1) / 2.0 : 0.5;
        if (known && (two_sides || values[i] == KB_WIN))
            advice->moves[i] = (kb_ranked){moves[i], (float)keys[i], 0, -1, true, NAN};
        keys[i] -= values[i] == KB_LOSS; // below any estimate
    }
}

static void estimate_unknown(kb_solver *solver, const kb_question *question, const kb_move *moves,
                             const kb_value *values, kb_advice *advice, double *keys) {
    kb_move unknown[KB_MAX_MOVES];
    float scores[KB_MAX_MOVES];
    int count = 0;
    for (int i = 0; i < question->count; i++)
        if (values[i] == KB_UNKNOWN)
            unknown[count++] = moves[i];
    if (!kb_estimate_moves(solver, &question->view->seen.state, unknown, count, INT64_MAX,
                           question->best_only, scores)) {
        int fallback = kb_find_move(moves, question->count, by_rules(question));
        if (fallback >= 0 && values[fallback] == KB_UNKNOWN)
            keys[fallback] = 1;
        return;
    }
    for (int i = 0, next = 0; i < question->count; i++) {
        if (values[i] == KB_UNKNOWN) {
            keys[i] = scores[next++];
            advice->moves[i].win = question->best_only ? NAN : (float)keys[i];
        }
    }
}

static bool advise(kb_bot *bot, const kb_question *question, kb_advice *advice, kb_error *error) {
    if (!kb_bot_check_exact(bot, question->view, error))
        return false;
    const kb_state *state = &question->view->seen.state;
    if (kb_bidding(bot->game->rules, state)) {
        kb_advice_prefer(advice, by_rules(question));
        return true;
    }
    kb_solver *solver = bot->own;
    kb_move moves[KB_MAX_MOVES];
    kb_value values[KB_MAX_MOVES];
    double keys[KB_MAX_MOVES];
    int count = question->count;
    shuffle_moves(question, moves);
    kb_limits share = kb_limits_share(question->limits, EXACT_SHARE);
    kb_solver_begin(solver, &share);
    kb_value value = kb_solve_moves(solver, state, moves, count, question->best_only, values);
    list_values(question, moves, values, advice, keys);

    kb_solver_extend(solver, &question->limits);
    if (value == KB_UNKNOWN)
        estimate_unknown(solver, question, moves, values, advice, keys);
    else
        keys[kb_solve_best(solver, state, moves, count, values)] = 2;
    kb_advice_sort(advice, keys);
    advice->iterations = kb_solver_nodes(solver);
    return true;
}

const kb_bot_kind kb_minimax_bot = {.name = "minimax",
                                    .options = options,
                                    .default_ms = DEFAULT_MS,
                                    .open = open_minimax,
                                    .advise = advise,
                                    .close = close_minimax};
