#include "search/pimc.h"

#include "base/threads.h"
#include "game/heuristics.h"
#include "game/hidden.h"
#include "search/estimate.h"
#include <stdlib.h>

#define USUAL_DEALS 2000   // the limits are shared as if among these, unless told otherwise
#define MOST_DEALS 20000   // when they go faster than that
#define SOLVED_DEALS 20    // a try for exact values may take half the share of one in these,
#define MOST_WASTE 0.2     // while the tries that failed are under this share of all nodes
#define NODES_A_SECOND 5e6 // roughly; only to share out the time
#define USUAL_EFFORT 20000 // nodes for a guess, where only their number is limited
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
    bool hidden; // whether guesses can differ
    int threads, deals;
    int64_t effort, solving_effort; // nodes for each guess
} job;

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

static bool solve_guess(const job *all, worker *own, const kb_state *state, kb_limits limits,
                        float *scores) {
    const kb_question *question = all->question;
    if (limits.iterations == 0 || limits.iterations > all->solving_effort)
        limits.iterations = all->solving_effort + 1;
    kb_value values[KB_MAX_MOVES];
    kb_solver_begin(own->solver, &limits);
    kb_solve_moves(own->solver, state, question->moves, question->count, false, values);
    for (int i = 0; i < question->count; i++) {
        if (values[i] == KB_UNKNOWN) {
            own->wasted += kb_solver_nodes(own->solver);
            return false;
        }
        scores[i] = (float)(values[i] + 1) / 2;
    }
    return true;
}

// False if the limits came first.
static bool score_guess(const job *all, worker *own, const kb_state *state, const kb_limits *limits,
                        float *scores) {
    const kb_question *question = all->question;
    kb_error unused = {0};
    kb_solver_begin(own->solver, limits);
    // Against several sides as one, nearly every exact value is a loss, which tells nothing.
    if ((double)own->wasted <= MOST_WASTE * (double)own->nodes &&
        kb_solvable(&question->view->seen.setup, state, &unused) &&
        solve_guess(all, own, state, *limits, scores))
        return true;
    kb_solver_extend(own->solver, limits);
    kb_estimate how = {.effort = all->effort, .playouts = &own->rng};
    return kb_estimate_moves(own->solver, state, question->moves, question->count, &how, scores);
}

// One thread's part of `total`.
static int64_t share_of(int64_t total, int threads, int index) {
    return (total + threads - 1 - index) / threads;
}

static void work(void *context, int index) {
    const job *all = context;
    const kb_question *question = all->question;
    worker *own = &all->workers[index];
    kb_limits limits = question->limits;
    int64_t budget = share_of(limits.iterations, all->threads, index);
    int64_t deals = share_of(all->deals, all->threads, index);
    while (own->deals < deals && (question->limits.iterations == 0 || own->nodes < budget)) {
        kb_state state = all->world;
        if (all->hidden)
            question->view->seen.setup.game->hidden->redeal(&state, question->view->seat,
                                                            &own->rng);
        float scores[KB_MAX_MOVES];
        limits.iterations = budget ? budget - own->nodes : 0;
        bool scored = score_guess(all, own, &state, &limits, scores);
        own->nodes += kb_solver_nodes(own->solver);
        if (!scored)
            break;
        own->deals++;
        for (int i = 0; i < question->count; i++) {
            own->sums[i] += scores[i];
            own->squares[i] += scores[i] * scores[i];
        }
    }
}

static int64_t effort_for(const kb_limits *limits, int threads, int deals) {
    double nodes = limits->iterations > 0 ? (double)limits->iterations : INFINITY;
    if (limits->deadline > 0)
        nodes = fmin(nodes, fmax(limits->deadline - kb_now(), 0) * NODES_A_SECOND * threads);
    return isinf(nodes) ? USUAL_EFFORT : (int64_t)(nodes / deals);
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
        ranked->error = deals > 1 ? (float)sqrt(fmax(square - mean * mean, 0) / (deals - 1)) : NAN;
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
    deals = all.hidden ? deals : 1;
    all.deals = deals ? deals : MOST_DEALS;
    all.threads = kb_min(pimc->threads, all.deals);
    all.effort = effort_for(&question->limits, all.threads, deals ? deals : USUAL_DEALS);
    // Half of it, so that a try that fails leaves enough for an estimate.
    int solved = deals ? kb_min(deals, SOLVED_DEALS) : SOLVED_DEALS;
    all.solving_effort = effort_for(&question->limits, all.threads, solved) / 2;
    for (int i = 0; i < all.threads; i++) {
        worker *own = &pimc->workers[i];
        *own = (worker){.solver = own->solver, .rng = kb_rng_from(kb_rng_next(question->rng))};
    }
    kb_parallel(all.threads, work, &all);
    add_up(&all, favourite, advice);
}
