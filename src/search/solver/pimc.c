#include "search/solver/pimc.h"

#include "base/threads.h"
#include "interface/heuristics.h"
#include "interface/hidden.h"
#include "interface/playout.h"
#include "search/solver/estimate.h"
#include <stdlib.h>

#define USUAL_EFFORT 5000  // nodes for a guess, where only their number is limited
#define FIRST_RATE 2e6     // nodes a second, until a guess has been timed
#define SOLVED_DEALS 20    // a try for exact values may take as much as if there were only these,
#define MOST_WASTE 0.2     // while the tries that failed are under this share of all nodes
#define PLAYOUT_NODES 16   // what a playout counts for
#define PLAYOUT_WEIGHT 0.7 // in the score of a guess that is not solved; alpha-beta has the rest
#define RULES_BONUS 0.01   // added to the mean of the move that `rules` would make
#define JITTER 1e-9        // breaks ties at random

typedef struct {
    kb_solver *solver;
    kb_rng rng;
    int deals;
    int64_t nodes, wasted;
    double sums[KB_MAX_MOVES], squares[KB_MAX_MOVES];
} worker;

struct kb_pimc {
    int threads;
    worker workers[];
};

// One question, as the threads share it.
typedef struct {
    worker *workers;
    const kb_question *question;
    kb_state world;
    bool hidden;   // whether guesses can differ
    bool solvable; // against several sides as one, nearly all is lost, which tells nothing
    int threads, deals;
} job;

// One guess at the hidden cards.
typedef struct {
    kb_state state;
    kb_limits left;                 // to its thread
    int64_t effort, solving_effort; // the nodes to spend on it, and on a try for exact values
    float scores[KB_MAX_MOVES];
} guess;

kb_pimc *kb_pimc_open(const kb_setup *setup, int threads, size_t memory, kb_error *error) {
    kb_pimc *pimc = calloc(1, sizeof *pimc + (size_t)threads * sizeof(worker));
    if (!pimc) {
        kb_no_memory(error);
        return NULL;
    }
    pimc->threads = threads;
    for (int i = 0; i < threads; i++) {
        pimc->workers[i].solver = kb_solver_open(setup, memory / (size_t)threads, error);
        if (!pimc->workers[i].solver) {
            kb_pimc_close(pimc);
            return NULL;
        }
    }
    return pimc;
}

void kb_pimc_close(kb_pimc *pimc) {
    for (int i = 0; pimc && i < pimc->threads; i++)
        kb_solver_close(pimc->workers[i].solver);
    free(pimc);
}

static bool solve_guess(const kb_question *question, worker *own, guess *deal) {
    kb_value values[KB_MAX_MOVES];
    kb_limits limits = deal->left;
    limits.iterations = deal->solving_effort;
    limits = kb_limits_share(limits, 0.5); // a try that fails must leave enough for an estimate
    kb_solver_begin(own->solver, &limits);
    kb_solve_moves(own->solver, &deal->state, question->moves, question->count, false, values);
    bool solved = true;
    for (int i = 0; i < question->count; i++) {
        solved &= values[i] != KB_UNKNOWN;
        deal->scores[i] = (float)(values[i] + 1) / 2;
    }
    own->nodes += kb_solver_nodes(own->solver);
    own->wasted += solved ? 0 : kb_solver_nodes(own->solver);
    return solved;
}

static bool estimate_guess(const kb_question *question, worker *own, guess *deal, int64_t most) {
    kb_limits limits = kb_limits_share(deal->left, 0.5); // of the time; playouts get the rest
    limits.iterations = most;
    kb_solver_begin(own->solver, &limits);
    bool estimated = kb_estimate_moves(own->solver, &deal->state, question->moves, question->count,
                                       deal->effort / 2, false, deal->scores);
    own->nodes += kb_solver_nodes(own->solver);
    return estimated;
}

static float play_out(const kb_game *game, kb_state state, kb_move move, kb_rng rng) {
    int seat = game->rules->turn(&state);
    if (game->rules->apply(&state, move) != KB_NOBODY)
        game->heuristics->playout(&state, &rng, KB_TO_THE_END);
    kb_result result;
    game->rules->result(&state, &result);
    return result.score[seat];
}

// Adds a playout after each move to its sum, or none if the time runs out.
static bool play_round(const kb_question *question, const kb_state *state, kb_rng *rng,
                       double *sums) {
    float scores[KB_MAX_MOVES];
    // The same luck for each move, so that less of their difference is noise.
    kb_rng luck = kb_rng_from(kb_rng_next(rng));
    for (int i = 0; i < question->count; i++) {
        if (kb_out_of_time(&question->limits))
            return false;
        scores[i] = play_out(question->view->seen.setup.game, *state, question->moves[i], luck);
    }
    for (int i = 0; i < question->count; i++)
        sums[i] += scores[i];
    return true;
}

// Mixes in playouts, which see past the evaluation's horizon, until the thread has spent `end`
// nodes. They start at the root: under alpha-beta each side would pick out the lucky ones.
static void add_playouts(const kb_question *question, worker *own, guess *deal, int64_t end) {
    int64_t cost = (int64_t)PLAYOUT_NODES * question->count;
    double sums[KB_MAX_MOVES];
    memset(sums, 0, (size_t)question->count * sizeof *sums);
    int rounds = 0;
    for (; own->nodes + cost <= end && play_round(question, &deal->state, &own->rng, sums);
         rounds++)
        own->nodes += cost;
    for (int i = 0; i < question->count && rounds > 0; i++)
        deal->scores[i] += (float)(PLAYOUT_WEIGHT * (sums[i] / rounds - deal->scores[i]));
}

// False if the limits came first.
static bool score_guess(const job *all, worker *own, guess *deal) {
    const kb_question *question = all->question;
    int64_t last = deal->left.iterations > 0 ? own->nodes + deal->left.iterations : INT64_MAX;
    if (all->solvable && (double)own->wasted <= MOST_WASTE * (double)own->nodes &&
        solve_guess(question, own, deal))
        return true;
    int64_t end = own->nodes + deal->effort;
    if (own->nodes == last || !estimate_guess(question, own, deal, last - own->nodes))
        return false;
    int64_t one_round = own->nodes + (int64_t)PLAYOUT_NODES * question->count;
    end = end > one_round ? end : one_round;
    add_playouts(question, own, deal, end < last ? end : last);
    return true;
}

// The nodes for each of `deals` guesses that share what is left, at `rate` nodes a second.
static int64_t effort_for(const kb_limits *left, double rate, int deals) {
    double nodes = left->iterations > 0 ? (double)left->iterations : INFINITY;
    if (left->deadline > 0)
        nodes = fmin(nodes, (left->deadline - kb_now()) * rate);
    return isinf(nodes) ? USUAL_EFFORT : (int64_t)fmax(nodes / deals, 1);
}

// One thread's part of `total`.
static int64_t share_of(int64_t total, int threads, int index) {
    return (total + threads - 1 - index) / threads;
}

static void work(void *context, int index) {
    const job *all = context;
    const kb_question *question = all->question;
    const kb_hidden *hidden = question->view->seen.setup.game->hidden;
    worker *own = &all->workers[index];
    int64_t budget = share_of(question->limits.iterations, all->threads, index);
    int deals = (int)share_of(all->deals, all->threads, index);
    double start = kb_now();
    guess deal = {.left = question->limits};
    for (; own->deals < deals && !kb_out_of_time(&deal.left); own->deals++) {
        if (question->limits.iterations > 0 && own->nodes >= budget)
            break;
        deal.state = all->world;
        if (all->hidden)
            hidden->redeal(&deal.state, question->view->seat, &own->rng);
        double rate = own->nodes ? (double)own->nodes / fmax(kb_now() - start, 1e-6) : FIRST_RATE;
        int to_go = deals - own->deals;
        deal.left.iterations = budget ? budget - own->nodes : 0;
        deal.effort = effort_for(&deal.left, rate, to_go);
        deal.solving_effort = effort_for(&deal.left, rate, kb_min(to_go, SOLVED_DEALS));
        if (!score_guess(all, own, &deal))
            break;
        for (int i = 0; i < question->count; i++) {
            own->sums[i] += deal.scores[i];
            own->squares[i] += deal.scores[i] * deal.scores[i];
        }
    }
}

static void add_up(const job *all, kb_move favourite, kb_advice *advice) {
    int deals = 0;
    advice->iterations = 0;
    for (int t = 0; t < all->threads; t++) {
        deals += all->workers[t].deals;
        advice->iterations += all->workers[t].nodes;
    }
    double keys[KB_MAX_MOVES];
    for (int i = 0; i < advice->count; i++) {
        kb_ranked *ranked = &advice->moves[i];
        double mean = 0, square = 0;
        for (int t = 0; t < all->threads && deals > 0; t++) {
            mean += all->workers[t].sums[i] / deals;
            square += all->workers[t].squares[i] / deals;
        }
        ranked->visits = deals;
        ranked->win = deals > 0 ? (float)mean : NAN;
        ranked->error = deals > 1 ? kb_sampling_error(square - mean * mean, deals - 1) : NAN;
        keys[i] = mean + (ranked->move == favourite ? RULES_BONUS : 0) +
                  JITTER * kb_rng_unit(all->question->rng);
    }
    kb_advice_sort(advice, keys);
}

void kb_pimc_advise(kb_pimc *pimc, int deals, const kb_question *question, kb_advice *advice) {
    const kb_game *game = question->view->seen.setup.game;
    kb_world world;
    kb_view_sample(question->view, question->rng, &world);
    kb_move favourite = game->heuristics->policies->choose(&world.state, question->rng);
    if (kb_bidding(game->rules, &world.state)) {
        kb_advice_prefer(advice, favourite);
        return;
    }
    job all = {.workers = pimc->workers, .question = question, .world = world.state};
    all.hidden = !kb_view_is_exact(question->view);
    all.solvable = kb_solvable(&world.setup, &world.state, &(kb_error){0});
    all.deals = all.hidden ? deals : 1;
    all.threads = kb_min(pimc->threads, all.deals);
    for (int i = 0; i < all.threads; i++) {
        worker *own = &pimc->workers[i];
        *own = (worker){.solver = own->solver, .rng = kb_rng_from(kb_rng_next(question->rng))};
    }
    kb_parallel(all.threads, work, &all);
    add_up(&all, favourite, advice);
}
