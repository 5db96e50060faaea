// Finds a seat's choices, and shares out the effort among them in rounds.
#include "coach/review.h"

#include "base/threads.h"
#include <stdio.h>
#include <stdlib.h>

#define MOST_WORKERS 4
#define SEARCHES 240       // the bot's searches in a review of a usual game
#define ROLLOUTS 300       // in one search
#define LEAST_ROLLOUTS 20  // however long the game is
#define USUAL_WORK 100.0   // with more work than this, searches and first proofs are scaled down
#define PLIES_A_WORK 100.0 // a choice costs 1 of work, and 1 more for this many earlier moves
#define SEARCH_SHARE 8     // no search may take more than 1 / this of the time limit
#define QUICK_NODES 100000 // for the first try at a proof
#define ALL_NODES 12000000 // for all the second tries
#define MOST_NODES 4000000 // for one of them
#define DEEP_NODES 10000   // a rollout, where a few deals fit: about what an analysis has time for
#define JUDGING_SHARE 0.85 // of the time limit; the rest is kept for the explanations
#define TRIAL_DEALS 100    // for an explanation, if there are few
#define FEW_MARKS 12
#define POINTS_NODES 50000 // for the points of a proved move
// Where there is no net, `expert` runs MCTS or minimax. These convert a rollout to their
// iterations.
#define PLAYOUTS_A_ROLLOUT 10
#define NODES_A_ROLLOUT 200

enum { REVIEW_STREAM = 0xc0ac }; // a user may give the deal and the review one seed

typedef enum { PROVE, SEARCH, COMPARE, EXPLAIN } step;

typedef struct {
    kb_bot *bots[2]; // the second gives the solver far more nodes
    kb_error error;
    bool failed;
} worker;

typedef struct {
    const kb_record *record;
    const kb_review_ask *ask;
    kb_review *review;
    int ms;
    kb_limits limits;
    double scale;       // of each effort: below 1 in a long game
    int64_t deep_nodes; // for a second try at a proof, and later for an explanation
    int trial_deals;
    step step;
    atomic_int next;
    worker workers[MOST_WORKERS];
    int worker_count;
} job;

int kb_shown_seat(const kb_record *record) {
    const kb_deal *deal = &record->setup.deal;
    int shown = KB_NOBODY, count = 0;
    for (int seat = 0; seat < record->setup.options.seats; seat++)
        if (!(kb_deal_slots(deal, seat) & kb_deal_unseen(deal))) {
            shown = seat;
            count++;
        }
    return count == 1 ? shown : KB_NOBODY;
}

// A move from a hand with unnamed cards counts as a choice, since its other moves are not known.
static bool list_choices(kb_review *review, const kb_record *record, const kb_review_ask *ask,
                         kb_error *error) {
    const kb_rules *rules = record->setup.game->rules;
    uint64_t loose = record->filled.loose;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    review->choices = calloc((size_t)record->count + 1, sizeof *review->choices);
    if (!review->choices)
        return kb_no_memory(error);
    rules->begin(&start, &state);
    for (int ply = 0; ply < record->count; ply++) {
        kb_move moves[KB_MAX_MOVES], move = record->moves[ply];
        move = kb_bring_into_turn(rules, &state, move);
        if (ply >= ask->from && !(ask->left_out && ask->left_out[ply]) &&
            rules->turn(&state) == review->seat && move != KB_UNSEEN_MOVE &&
            (rules->moves(&state, moves) > 1 ||
             loose & kb_trace_held(&record->trace, &start.deal, review->seat, ply)))
            review->choices[review->count++] = (kb_verdict){.ply = ply, .move = move};
        kb_replay_move(rules, &state, move, &rng);
    }
    return true;
}

static kb_bot *open_expert(const job *j, int iterations, bool deep, kb_error *error) {
    char spec[96];
    int length = snprintf(spec, sizeof spec, "expert:iterations=%d,ms=%d,memory=32,threads=1",
                          iterations, kb_max(j->ms / SEARCH_SHARE, 1));
    if (deep)
        snprintf(spec + length, sizeof spec - (size_t)length, ",nodes=%d", DEEP_NODES);
    return kb_bot_open(spec, &j->record->setup, j->ask->host, error);
}

static kb_bot *open_bot(const job *j, bool deep, kb_error *error) {
    const kb_setup *setup = &j->record->setup;
    int rollouts = kb_max((int)(ROLLOUTS * j->scale), LEAST_ROLLOUTS);
    kb_bot *bot = open_expert(j, rollouts, deep, error);
    if (!bot || kb_bot_net_hash(bot))
        return bot;
    kb_bot_close(bot);
    bool hidden = setup->game->hidden && !setup->options.open;
    return open_expert(j, rollouts * (hidden ? PLAYOUTS_A_ROLLOUT : NODES_A_ROLLOUT), deep, error);
}

static bool needs_step(const job *j, const kb_verdict *verdict) {
    bool lacks_points =
        j->record->setup.game->rules->has_stakes && isnan(verdict->points - verdict->move_points);
    if (j->step == EXPLAIN)
        return verdict->mark ||
               (verdict->stage >= KB_UNCERTAIN && lacks_points && !kb_out_of_time(&j->limits));
    return j->step == COMPARE ? verdict->stage == KB_UNCERTAIN
                              : verdict->stage == KB_UNJUDGED || verdict->stage == KB_UNSOLVED;
}

static bool take_step(const job *j, worker *w, kb_verdict *verdict, const kb_view *view) {
    kb_limits limits = j->limits;
    if (j->step == PROVE)
        return kb_verdict_prove(verdict, view, &limits, &w->error);
    // Only a first search solves deeply, and not where the review's own solver has tried.
    bool deep = verdict->stage == KB_UNJUDGED;
    if (!w->bots[deep])
        w->bots[deep] = open_bot(j, deep, &w->error);
    kb_bot *bot = w->bots[deep];
    if (!bot)
        return false;
    uint64_t seed =
        kb_seed_child(kb_seed_child(j->ask->seed, REVIEW_STREAM), (uint64_t)verdict->ply);
    kb_ask ask = {.seed = seed, .stop = limits.stop};
    if (j->step == EXPLAIN) {
        limits.iterations = verdict->mark ? j->deep_nodes : POINTS_NODES;
        kb_explain_ask explain = {j->trial_deals, limits, kb_seed_child(seed, REVIEW_STREAM)};
        return kb_explain(verdict, view, bot, &explain, &w->error);
    }
    if (j->step == SEARCH) {
        limits.iterations += verdict->stage == KB_UNSOLVED ? j->deep_nodes : 0;
        return kb_verdict_search(verdict, view, &limits, bot, ask, &w->error);
    }
    ask.seed = kb_seed_child(seed, (uint64_t)verdict->comparisons.count);
    return kb_verdict_compare(verdict, view, bot, ask, &w->error);
}

// The view is made from the record as it stood, so nothing that came later can reach it.
static bool judge_choice(const job *j, worker *w, kb_verdict *verdict) {
    kb_record then;
    kb_view view = {0};
    bool ok = kb_record_copy(&then, j->record, verdict->ply, &w->error) &&
              kb_view_of_choice(&view, &then, j->record->moves[verdict->ply], &w->error) &&
              take_step(j, w, verdict, &view);
    kb_view_free(&view);
    kb_record_free(&then);
    return ok;
}

// A mark is explained even after the time is out, if only from a few deals.
static void work(void *context, int index) {
    job *j = context;
    worker *w = &j->workers[index];
    while (!w->failed && (j->step == EXPLAIN || !kb_out_of_time(&j->limits))) {
        int next = atomic_fetch_add(&j->next, 1);
        if (next >= j->review->count)
            return;
        if (needs_step(j, &j->review->choices[next]))
            w->failed = !judge_choice(j, w, &j->review->choices[next]);
    }
}

static bool run_round(job *j, step wanted, kb_error *error) {
    j->step = wanted;
    atomic_store(&j->next, 0);
    kb_parallel(j->worker_count, work, j);
    for (const worker *w = j->workers; w < j->workers + j->worker_count; w++)
        if (w->failed) {
            *error = w->error;
            return false;
        }
    return true;
}

static int count_at(const kb_review *review, kb_stage stage) {
    int count = 0;
    for (int i = 0; i < review->count; i++)
        count += review->choices[i].stage == stage;
    return count;
}

static bool run_rounds(job *j, kb_error *error) {
    const kb_review *review = j->review;
    if (!run_round(j, PROVE, error))
        return false;
    int unsolved = count_at(review, KB_UNSOLVED);
    int searches = SEARCHES - unsolved - count_at(review, KB_UNJUDGED);
    j->deep_nodes = kb_min(ALL_NODES / kb_max(unsolved, 1), MOST_NODES);
    bool ok = run_round(j, SEARCH, error);
    for (int round = 0; ok && (searches > 0 || round < KB_LEAST_COMPARISONS); round++) {
        int uncertain = count_at(review, KB_UNCERTAIN);
        if (!uncertain || kb_out_of_time(&j->limits))
            break;
        ok = run_round(j, COMPARE, error);
        searches -= uncertain;
    }
    return ok;
}

static bool explain_marks(job *j, kb_error *error) {
    int marked = 0;
    for (int i = 0; i < j->review->count; i++)
        marked += j->review->choices[i].mark != KB_NO_MARK;
    j->trial_deals = marked <= FEW_MARKS       ? TRIAL_DEALS
                     : marked <= 3 * FEW_MARKS ? TRIAL_DEALS / 2
                                               : TRIAL_DEALS / 5;
    j->deep_nodes = kb_min(ALL_NODES / 2 / kb_max(marked, 1), MOST_NODES);
    return run_round(j, EXPLAIN, error);
}

// All but the part that was play, which the summary adds. Without cards nothing is dealt.
static bool split_result(job *j, kb_error *error) {
    const kb_setup *setup = &j->record->setup;
    const kb_verdict *first = j->review->choices;
    kb_luck *luck = &j->review->luck;
    if (kb_record_turn(j->record) != KB_NOBODY || kb_record_has_unseen_move(j->record) ||
        j->ask->from || first->stage < KB_UNCERTAIN)
        return true;
    j->review->has_luck = true;
    luck->result = kb_final_utility(setup->game, &j->record->state, j->ask->seat).of[KB_GOAL_WIN];
    luck->par = 0.5F;
    if (!setup->game->cards)
        return true;
    kb_bot **bot = &j->workers[0].bots[0];
    *bot = *bot ? *bot : open_bot(j, false, error);
    if (!*bot)
        return false;
    luck->par = kb_par_of(setup, *bot);
    luck->deal = isnan(first->win) ? 0 : first->win - luck->par;
    return true;
}

static double scale_of(const kb_review *review) {
    double needed = 0;
    for (int i = 0; i < review->count; i++)
        needed += 1 + review->choices[i].ply / PLIES_A_WORK;
    return USUAL_WORK / fmax(needed, USUAL_WORK);
}

static bool judge_all(kb_review *review, const kb_record *record, const kb_review_ask *ask,
                      kb_error *error) {
    job j = {
        .record = record, .ask = ask, .review = review, .ms = ask->ms ? ask->ms : KB_REVIEW_MS};
    j.scale = scale_of(review);
    j.limits = (kb_limits){.iterations = 1 + (int64_t)(QUICK_NODES * j.scale),
                           .deadline = kb_now() + JUDGING_SHARE * j.ms * 1e-3,
                           .stop = ask->stop};
    int threads = ask->host->threads ? ask->host->threads : kb_cores();
    j.worker_count = kb_min(kb_min(threads, MOST_WORKERS), kb_max(review->count, 1));
    for (int i = 0; i < j.worker_count; i++)
        j.workers[i].error.lang = error->lang;
    bool ok = run_rounds(&j, error);
    review->hurried = kb_out_of_time(&j.limits);
    j.limits.deadline += (1 - JUDGING_SHARE) * j.ms * 1e-3;
    ok = ok && explain_marks(&j, error) && split_result(&j, error);
    review->hurried |= kb_out_of_time(&j.limits);
    for (int i = 0; i < j.worker_count; i++)
        for (int deep = 0; deep < 2; deep++)
            kb_bot_close(j.workers[i].bots[deep]);
    return ok;
}

bool kb_review_game(kb_review *review, const kb_record *record, const kb_review_ask *ask,
                    kb_error *error) {
    *review = (kb_review){.seat = ask->seat};
    bool ok = list_choices(review, record, ask, error) && judge_all(review, record, ask, error);
    if (ok)
        kb_review_sum_up(review);
    if (ok && review->hand_unknown && !review->count && !review->unreached)
        ok = kb_refuse(error, "the record does not show the hand of seat %d", ask->seat + 1);
    if (!ok)
        kb_review_free(review);
    return ok;
}

void kb_review_free(kb_review *review) {
    for (int i = 0; i < review->count; i++) {
        free(review->choices[i].line);
        kb_explanation_free(review->choices[i].explanation);
    }
    free(review->choices);
    *review = (kb_review){0};
}
