// The search as a whole: a tree for each thread, the limits, and the sum at the root.
#include "search/mcts/mcts.h"
#include "base/threads.h"
#include "search/mcts/iteration.h"
#include "search/mcts/trace.h"
#include "search/mcts/tree_show.h"
#include <stdlib.h>

#define BATCH 16                         // iterations between looks at the clock; 1 under a guide
#define LEAST_TREE_BYTES (64 << 10)      // enough for the root's children
#define MOST_ITERATIONS (UINT32_MAX - 2) // on one tree: visits have 32 bits

typedef struct {
    const kb_question *question;
    int threads;
    kb_mcts_worker *workers;
    atomic_bool proven; // one tree's proof ends the work on all
} search;

// One move of the root, over all trees.
typedef struct {
    double total, squares;
    int64_t visits;
    kb_proof proof;
} move_stats;

// Whether `left` more iterations cannot change which move has the most visits.
static bool is_decided(const kb_mcts_worker *worker, int64_t left) {
    const kb_node *root = &worker->tree.nodes[KB_ROOT];
    if (left >= worker->iterations || worker->settings.solver)
        return false;
    int64_t most = 0, second = 0;
    for (int i = 0; i < root->count; i++) {
        const kb_node *child = &worker->tree.nodes[root->children + i];
        int64_t visits = kb_tree_move(&worker->tree, child) == KB_UNSEEN_MOVE ? 0 : child->visits;
        second = visits > most ? most : visits > second ? visits : second;
        most = visits > most ? visits : most;
    }
    return most - second > left;
}

static int64_t quota_of(const search *all, int index) {
    int64_t iterations = all->question->limits.iterations;
    int64_t share = (iterations + all->threads - 1 - index) / all->threads;
    return iterations && share < MOST_ITERATIONS ? share : MOST_ITERATIONS;
}

static void run_tree(void *context, int index) {
    search *all = context;
    const kb_question *question = all->question;
    kb_mcts_worker *worker = &all->workers[index];
    worker->thread = index;
    int64_t quota = quota_of(all, index);
    int batch = worker->settings.guide ? 1 : BATCH;
    while (!worker->tree.nodes[KB_ROOT].proof) {
        int64_t left = quota - worker->iterations;
        bool has_answer = index > 0 || worker->iterations > 0;
        if (left == 0 || (has_answer && kb_out_of_time(&question->limits)) ||
            atomic_load_explicit(&all->proven, memory_order_relaxed) ||
            (question->best_only && all->threads == 1 && is_decided(worker, left)))
            return;
        if (question->inspect && worker->iterations < question->inspect->trace_iterations)
            kb_mcts_trace_iteration(worker, &question->inspect->trace);
        else
            kb_mcts_iterate(worker, left < batch ? (int)left : batch);
    }
    atomic_store_explicit(&all->proven, true, memory_order_relaxed);
}

static move_stats stats_of(const search *all, kb_move move) {
    move_stats sum = {0};
    for (int thread = 0; thread < all->threads; thread++) {
        const kb_mcts_worker *worker = &all->workers[thread];
        const kb_node *root = &worker->tree.nodes[KB_ROOT];
        for (int i = 0; i < root->count; i++) {
            const kb_node *child = &worker->tree.nodes[root->children + i];
            if (kb_tree_move(&worker->tree, child) != move)
                continue;
            double mean = kb_node_mean(child);
            sum.total += mean * child->visits;
            sum.squares += child->visits > 1 ? worker->squares[i] : mean * mean;
            sum.visits += child->visits;
            sum.proof = child->proof ? child->proof : sum.proof;
        }
    }
    return sum;
}

static void fill_in(kb_ranked *ranked, move_stats sum, const kb_mcts_worker *worker) {
    double visits = (double)sum.visits;
    ranked->visits = sum.visits;
    if (sum.visits > 0)
        ranked->win = (float)(sum.total / visits);
    if (sum.visits > 1) {
        double variance = fmax(sum.squares - sum.total * sum.total / visits, 0) / (visits - 1);
        ranked->error = kb_sampling_error(variance, visits);
    }
    if (sum.proof) {
        ranked->win = kb_mcts_proven_score(worker, sum.proof, worker->question->view->seat);
        ranked->error = 0;
        ranked->proved = true;
    }
}

// By proof, then by visits, then by mean. Equals fall at random, so that the bot mixes.
static void rank_moves(const search *all, kb_advice *advice) {
    const double proof_weight = 0x1p42; // more than any number of visits
    double keys[KB_MAX_MOVES];
    for (int i = advice->count - 1; i >= 0; i--) {
        kb_ranked *ranked = &advice->moves[i];
        kb_ranked *other = &advice->moves[kb_rng_below(all->question->rng, i + 1)];
        kb_move move = other->move;
        other->move = ranked->move;
        ranked->move = move;
        move_stats sum = stats_of(all, move);
        fill_in(ranked, sum, all->workers);
        keys[i] = (double)sum.visits + (sum.visits ? ranked->win / 2 : 0);
        if (sum.proof)
            keys[i] += proof_weight * ((int)sum.proof - KB_PROVEN_DRAW);
    }
    kb_advice_sort(advice, keys);
}

static int threads_for(const kb_question *question) {
    const kb_limits *limits = &question->limits;
    int64_t threads = question->inspect ? 1 : kb_min(limits->threads, KB_MAX_THREADS);
    int64_t trees = (int64_t)(limits->memory / LEAST_TREE_BYTES);
    threads = trees < threads ? trees : threads;
    threads = limits->iterations && limits->iterations < threads ? limits->iterations : threads;
    return kb_max((int)threads, 1);
}

bool kb_mcts(const kb_mcts_settings *settings, const kb_question *question, kb_advice *advice,
             kb_error *error) {
    search all = {.question = question, .threads = threads_for(question)};
    all.workers = calloc((size_t)all.threads, sizeof *all.workers);
    if (!all.workers)
        return kb_no_memory(error);
    bool ok = true;
    for (int i = 0; ok && i < all.threads; i++)
        ok = kb_mcts_begin(&all.workers[i], settings, question,
                           question->limits.memory / (size_t)all.threads,
                           kb_rng_next(question->rng));
    if (ok) {
        kb_parallel(all.threads, run_tree, &all);
        rank_moves(&all, advice);
        ok = !question->inspect || kb_inspect_finish(question->inspect, all.workers);
    }
    advice->iterations = 0;
    for (int i = 0; i < all.threads; i++) {
        advice->iterations += all.workers[i].iterations;
        kb_tree_free(&all.workers[i].tree);
    }
    free(all.workers);
    return ok || kb_no_memory(error);
}
