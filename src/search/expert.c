#include "search/expert.h"

#include "game/heuristics.h"
#include "search/rollouts.h"
#include "search/swindle.h"

#define SOLVER_SHARE 0.75      // of the time, when the view fits one deal
#define NODES_AN_ITERATION 200 // the solver's budget under a limit of iterations

// What is proved of each move of the advice, in its order.
typedef struct {
    kb_value values[KB_MAX_MOVES];
    kb_value best; // KB_UNKNOWN if a move that is unknown might be the best
} proofs;

static void prove_by_sight(const kb_view *view, const kb_move *moves, int count, proofs *proved) {
    const kb_heuristics *heuristics = view->seen.setup.game->heuristics;
    kb_move sure[KB_MAX_MOVES];
    int found = heuristics->sure_wins ? heuristics->sure_wins(&view->seen.state, sure) : 0;
    proved->best = KB_UNKNOWN;
    for (int i = 0; i < count; i++) {
        bool wins = found > 0 && kb_find_move(sure, found, moves[i]) >= 0;
        proved->values[i] = wins ? KB_WIN : KB_UNKNOWN;
        proved->best = wins ? KB_WIN : proved->best;
    }
}

static void prove_by_solver(const kb_expert *expert, const kb_question *question,
                            const kb_move *moves, proofs *proved) {
    const kb_record *seen = &question->view->seen;
    kb_limits limits = kb_limits_share(question->limits, SOLVER_SHARE);
    limits.iterations *= NODES_AN_ITERATION;
    kb_solver_begin(expert->solver, &limits);
    bool first_win = question->best_only && expert->goal == KB_GOAL_WIN;
    proved->best = kb_solve_moves(expert->solver, &seen->state, moves, question->count, first_win,
                                  proved->values);
    if (kb_solvable(&seen->setup, &seen->state, &(kb_error){0}))
        return;
    // With more than two sides the others need not join forces, so only wins are sure.
    proved->best = proved->best == KB_WIN ? KB_WIN : KB_UNKNOWN;
    for (int i = 0; i < question->count; i++)
        proved->values[i] = proved->values[i] == KB_WIN ? KB_WIN : KB_UNKNOWN;
}

// Also lists the moves that are left to choose among, and keeps only their `opinions`.
static void prove(const kb_expert *expert, const kb_question *question, const kb_move *moves,
                  const kb_advice *advice, proofs *proved, kb_advice *shortlist,
                  kb_opinion *opinions) {
    prove_by_sight(question->view, moves, question->count, proved);
    proofs seen = *proved;
    bool enough = seen.best == KB_WIN && question->best_only;
    if (!enough && kb_view_is_exact(question->view))
        prove_by_solver(expert, question, moves, proved);
    // A win in sight comes before one that needs the solver, and a partner, to find it.
    const proofs *first = seen.best == KB_WIN ? &seen : proved;
    *shortlist = (kb_advice){0};
    for (int i = 0; i < question->count; i++) {
        if (first->values[i] == first->best) {
            opinions[shortlist->count] = opinions[i];
            shortlist->moves[shortlist->count++] = advice->moves[i];
        }
        if (seen.values[i] == KB_WIN)
            proved->best = proved->values[i] = KB_WIN;
    }
}

static void prefer_swindle(const kb_expert *expert, const kb_question *question, kb_value value,
                           kb_advice *shortlist) {
    kb_move moves[KB_MAX_MOVES] = {0};
    for (int i = 0; i < shortlist->count; i++)
        moves[i] = shortlist->moves[i].move;
    kb_question among = *question;
    among.moves = moves;
    among.count = shortlist->count;
    kb_advice_prefer(shortlist, moves[kb_best_swindle(expert->solver, &among, value)]);
}

// Puts the shortlist in front with its figures, and gives proved moves their exact ones.
static void merge(const kb_advice *shortlist, const kb_move *moves, const proofs *proved,
                  kb_advice *advice) {
    double keys[KB_MAX_MOVES];
    int count = advice->count;
    for (int i = 0; i < count; i++)
        keys[i] = proved->values[i] == KB_UNKNOWN ? 0 : proved->values[i];
    for (int rank = 0; rank < shortlist->count; rank++) {
        int i = kb_find_move(moves, count, shortlist->moves[rank].move);
        keys[i] = 2 + count - rank;
        advice->moves[i] = shortlist->moves[rank];
    }
    bool behind = proved->best == KB_UNKNOWN && shortlist->moves[0].win < 0.5F;
    for (int i = 0; i < count; i++) {
        if (proved->values[i] == KB_UNKNOWN)
            continue;
        advice->moves[i].win = (float)(proved->values[i] + 1) / 2;
        advice->moves[i].error = 0;
        keys[i] += behind && proved->values[i] == KB_DRAW ? 3 + count : 0;
    }
    kb_advice_sort(advice, keys);
    advice->iterations = shortlist->iterations;
    advice->has_cards = shortlist->has_cards;
    memcpy(advice->cards, shortlist->cards, sizeof advice->cards);
}

bool kb_expert_search(const kb_expert *expert, const kb_question *question, kb_advice *advice,
                      kb_error *error) {
    kb_position present = kb_position_of(question->view, expert->goal);
    kb_opinion opinions[KB_MAX_MOVES];
    kb_move moves[KB_MAX_MOVES] = {0};
    kb_advice shortlist;
    proofs proved;
    kb_advice_by_policy(expert->judges[0], &present, advice, opinions);
    for (int i = 0; i < advice->count; i++)
        moves[i] = advice->moves[i].move;
    prove(expert, question, moves, advice, &proved, &shortlist, opinions);

    // Among wins, rollouts look for the most points. They also find the cards for an analysis.
    bool open_choice =
        proved.best == KB_UNKNOWN || (proved.best == KB_WIN && expert->goal == KB_GOAL_POINTS);
    if ((open_choice || !question->best_only) &&
        !kb_rollout_search(expert->judges, &present, question, opinions, &shortlist, error))
        return false;
    if (proved.best == KB_LOSS || proved.best == KB_DRAW)
        prefer_swindle(expert, question, proved.best, &shortlist);
    merge(&shortlist, moves, &proved, advice);
    return true;
}
