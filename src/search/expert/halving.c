#include "search/expert/halving.h"

#include "search/expert/win_chance.h"
#include <stdlib.h>

#define LEAST_DEALS 16    // before a move is dropped for trailing; a quarter of it before halving
#define FIGURE_DEALS 64   // the same where figures are wanted
#define LEAST_SPREAD 0.05 // that a deal's results are taken to have, however alike so far
#define ROUND_DEALS 4     // that each thread plays, at least, between looks at the totals
#define ROUND_GROWTH 8    // a later round adds one part in so many to the deals

// Moves are ranked by their values for the goal, against the styles that are guessed. Their win
// chances and points are against sound play, so that they have one meaning.
typedef struct {
    kb_paired_sums values, wins, points;
    int64_t rollouts;
    int unsound; // the deals in which some seat had another style
} totals;

typedef struct {
    kb_belief belief;
    kb_rollout rollout;
    kb_next_choices next_choices;
    kb_rng rng;
    totals sums;
    double longest; // seconds that a deal has taken
} worker;

typedef struct {
    const kb_rollout_task *task;
    const kb_question *question;
    const kb_tuning *tuning;
    kb_rollout_plan plan;
    double start;
    kb_move moves[KB_MAX_CANDIDATES];
    float priors[KB_MAX_CANDIDATES];
    int count;
    unsigned alive; // the candidates that are still tried, as bits
    int round_deals;
    worker *workers;
    totals all;
} search;

static kb_value solved_value(const search *s, const kb_belief *belief, kb_move move) {
    const kb_few_deals *solved = s->task->solved;
    const kb_rules *rules = belief->world.setup.game->rules;
    return solved ? kb_few_deals_value(solved, rules, &belief->position.state, move) : KB_UNKNOWN;
}

static void play_deal(const search *s, worker *w) {
    static const kb_play_style all_sound[KB_MAX_SEATS] = {KB_SOUND};
    const kb_belief *belief = &w->belief;
    bool twice =
        !s->question->best_only && memcmp(belief->styles, all_sound, sizeof all_sound) != 0;
    w->rollout.salt = kb_rng_next(&w->rng);
    kb_rollout sound = w->rollout;
    sound.sound = true;
    double values[KB_MAX_CANDIDATES], wins[KB_MAX_CANDIDATES], points[KB_MAX_CANDIDATES];
    for (uint64_t rest = s->alive; rest; w->sums.rollouts++) {
        int i = kb_pop_lowest(&rest);
        values[i] = wins[i] = kb_value_score(solved_value(s, belief, s->moves[i]));
        points[i] = NAN;
        if (!isnan(wins[i]))
            continue;
        kb_utility utility = kb_roll_out(&w->rollout, s->moves[i]);
        values[i] = utility.of[belief->position.goal] / w->rollout.unit;
        utility = twice ? kb_roll_out(&sound, s->moves[i]) : utility;
        wins[i] = utility.of[KB_GOAL_WIN];
        points[i] = utility.of[KB_GOAL_POINTS];
    }
    kb_paired_add(&w->sums.values, s->alive, values);
    kb_paired_add(&w->sums.wins, s->alive, wins);
    kb_paired_add(&w->sums.points, s->alive, points);
    w->sums.unsound += twice;
}

// Whether the next deal might not be over in time.
static bool is_late(const search *s, const worker *w) {
    kb_limits limits = s->question->limits;
    limits.deadline -= limits.deadline > 0 ? w->longest : 0;
    return kb_out_of_time(&limits);
}

static void play_round(void *context, int index) {
    const search *s = context;
    worker *w = &s->workers[index];
    for (int deal = 0; deal < s->round_deals && !is_late(s, w); deal++) {
        double start = kb_now();
        kb_belief_next(&w->belief, s->plan.proposals, &w->rng);
        play_deal(s, w);
        w->longest = fmax(w->longest * 0.9, kb_now() - start);
    }
}

static int deals_of(const search *s) {
    return s->all.values.deals[kb_lowest(s->alive)];
}

static void add_up(search *s) {
    s->all = (totals){0};
    for (const worker *w = s->workers; w < s->workers + s->question->limits.threads; w++) {
        kb_paired_merge(&s->all.values, &w->sums.values);
        kb_paired_merge(&s->all.wins, &w->sums.wins);
        kb_paired_merge(&s->all.points, &w->sums.points);
        s->all.unsound += w->sums.unsound;
        s->all.rollouts += w->sums.rollouts;
    }
}

// Longer rounds keep threads from waiting for each other, but must not overshoot the iterations.
static int next_round(const search *s) {
    const kb_limits *limits = &s->question->limits;
    double deals = (double)deals_of(s) / ROUND_GROWTH;
    if (limits->iterations)
        deals = fmin(deals, (double)(limits->iterations - s->all.rollouts) / kb_popcount(s->alive));
    return kb_max(ROUND_DEALS, (int)deals / limits->threads);
}

// How far a candidate is behind one that has been in all its deals, with the policy's say.
static double behind(const search *s, int leader, int i) {
    double prior = s->tuning->prior;
    return (s->all.values.gap[leader][i] + prior * (s->priors[leader] - s->priors[i])) /
           (s->all.values.deals[i] + prior);
}

// The best of some candidates that are alive or, with a sign of -1, the worst.
static int extreme(const search *s, unsigned among, int sign) {
    int found = kb_lowest(among);
    for (int i = 0; i < s->count; i++)
        if (among >> i & 1 && sign * behind(s, found, i) < 0)
            found = i;
    return found;
}

static double gap_error(const search *s, int leader, int i) {
    double variance = kb_paired_gap(&s->all.values, leader, i).variance;
    return sqrt(fmax(variance, LEAST_SPREAD * LEAST_SPREAD) / s->all.values.deals[i]);
}

static void drop_trailing(search *s) {
    int leader = extreme(s, s->alive, 1);
    for (uint64_t rest = s->alive; rest;) {
        int i = kb_pop_lowest(&rest);
        if (i != leader && behind(s, leader, i) > s->tuning->clear * gap_error(s, leader, i))
            s->alive &= ~(1U << i);
    }
}

// Those that are alive, if other candidates would give them up.
static unsigned sure_wins(const search *s) {
    return s->task->risks ? s->alive >> s->task->risks << s->task->risks : 0;
}

static void halve(search *s) {
    // A limit of iterations goes before the clock's, so that the search repeats exactly.
    kb_limits limits = s->question->limits;
    limits.deadline = limits.iterations ? 0 : limits.deadline;
    double used = fmin(kb_limits_used(&limits, s->start, s->all.rollouts), 1);
    int halvings = (int)(used * ceil(log2(s->count)));
    // The best sure win stays, as the measure of the moves that would give it up.
    unsigned kept = sure_wins(s) ? 1U << extreme(s, sure_wins(s), 1) : 0;
    while (kb_popcount(s->alive) > kb_max(2, (s->count + (1 << halvings) - 1) >> halvings))
        s->alive &= ~(1U << extreme(s, s->alive & ~kept, -1));
}

static void narrow_down(search *s) {
    int least = s->question->best_only ? LEAST_DEALS : FIGURE_DEALS;
    if (s->question->compare)
        return;
    if (deals_of(s) >= least)
        drop_trailing(s);
    if (deals_of(s) >= least / 4)
        halve(s);
}

// A search that is limited by iterations, and asked for figures, uses them all.
static bool is_done(const search *s) {
    const kb_question *question = s->question;
    int64_t iterations = question->limits.iterations;
    if (is_late(s, s->workers) || (iterations && s->all.rollouts >= iterations))
        return true;
    bool clear = kb_popcount(s->alive) == 1;
    return (clear && question->best_only) ||
           (!iterations && deals_of(s) >= (clear               ? FIGURE_DEALS
                                           : s->task->in_sight ? 4 * FIGURE_DEALS
                                                               : INT32_MAX));
}

// A sure win is given up only for clearly more points, since rollouts can miss a rare loss.
static int final_choice(const search *s, int leader) {
    if (leader >= s->task->risks || !sure_wins(s))
        return leader;
    int sure = extreme(s, sure_wins(s), 1);
    kb_moments gap = kb_paired_gap(&s->all.values, leader, sure);
    return gap.mean > s->tuning->clear * gap_error(s, leader, sure) ? leader : sure;
}

// The leader's mean, less a gap in which the policy has the same say as in the ranking. Only a
// policy that plays for points can tell those of a move that was not tried.
static float points_of(const search *s, int leader, int i) {
    const kb_paired_sums *points = &s->all.points;
    const kb_policy_score *scores = s->task->scores;
    bool advises = s->task->expert->goal == KB_GOAL_POINTS;
    int tried = i < s->count ? i : 0;
    if (!s->question->view->seen.setup.game->rules->has_stakes || (i != tried && !advises))
        return NAN;
    double unit = s->plan.rollout.unit;
    double prior = advises && !s->question->compare ? s->tuning->prior : 0;
    double gap = points->gap[leader][tried] + prior * unit * (s->priors[leader] - s->priors[tried]);
    return (float)(kb_paired_own(points, leader).mean - gap / (points->deals[tried] + prior) -
                   unit * (scores[tried].advantage - scores[i].advantage));
}

// A move that ends the game has its true points in place of the estimate.
static void settle_points(const kb_view *view, kb_ranked *ranked) {
    const kb_game *game = view->seen.setup.game;
    kb_state after = view->seen.state;
    if (game->rules->has_stakes && game->rules->apply(&after, ranked->move) == KB_NOBODY)
        ranked->points = kb_final_utility(game, &after, view->seat).of[KB_GOAL_POINTS];
}

static void report(const search *s, kb_advice *advice) {
    const kb_policy_score *scores = s->task->scores;
    int leader = extreme(s, s->alive, 1);
    kb_win_chances chances = {&s->all.wins, leader, advice->moves[leader].win,
                              s->task->belief->evaluator->model->calibration};
    double keys[KB_MAX_MOVES];
    for (int i = 0; i < advice->count; i++) {
        int tried = i < s->count ? i : 0;
        keys[i] = scores[i].advantage - scores[tried].advantage - behind(s, leader, tried);
        advice->moves[i].points = points_of(s, leader, i);
        settle_points(s->question->view, &advice->moves[i]);
        if (i == tried)
            kb_win_chance_of(&chances, i, &advice->moves[i]);
        else
            kb_win_chance_behind(&chances, 0, scores[0].win_advantage - scores[i].win_advantage,
                                 &advice->moves[i]);
    }
    advice->exploits = 2 * s->all.unsound > s->all.values.deals[leader];
    kb_advice_sort(advice, keys);
    kb_advice_prefer(advice, s->moves[final_choice(s, leader)]);
}

// With a win in sight the advantages mislead, since the net takes some sure wins for risks.
static void pick_candidates(search *s, const kb_advice *advice) {
    s->count = s->plan.candidates;
    s->alive = (1U << s->count) - 1;
    for (int i = 0; i < s->count; i++) {
        s->moves[i] = advice->moves[i].move;
        s->priors[i] = s->task->in_sight ? 0 : s->task->scores[i].advantage;
    }
}

static void begin_workers(search *s) {
    for (int i = 0; i < s->question->limits.threads; i++) {
        worker *w = &s->workers[i];
        w->belief = *s->task->belief;
        w->belief.evaluator = s->task->expert->evaluators[i];
        w->rng = kb_rng_from(kb_rng_next(s->question->rng));
        w->rollout = s->plan.rollout;
        w->rollout.belief = &w->belief;
        w->rollout.next_choices = s->plan.branches ? &w->next_choices : NULL;
        w->rollout.solver = s->task->expert->solvers[i];
        // The first solver's table may hold the work on these very deals.
        (i == 0 && s->task->solved ? kb_solver_extend : kb_solver_begin)(w->rollout.solver,
                                                                         &s->question->limits);
    }
}

static void run_rounds(search *s) {
    kb_thread_pool *pool = kb_thread_pool_open(s->question->limits.threads);
    do {
        s->round_deals = next_round(s);
        kb_thread_pool_run(pool, s->question->limits.threads, play_round, s);
        add_up(s);
        narrow_down(s);
    } while (!is_done(s));
    kb_thread_pool_close(pool);
}

bool kb_halving_search(const kb_rollout_task *task, const kb_question *question, kb_advice *advice,
                       kb_error *error) {
    search s = {.task = task, .question = question, .tuning = &task->expert->tuning};
    s.start = kb_now();
    s.plan = kb_plan_rollouts(task, question);
    pick_candidates(&s, advice);
    s.workers = calloc((size_t)question->limits.threads, sizeof *s.workers);
    if (!s.workers)
        return kb_no_memory(error);
    begin_workers(&s);
    run_rounds(&s);
    free(s.workers);
    advice->iterations = s.all.rollouts;
    if (s.all.rollouts > 0)
        report(&s, advice);
    else
        kb_advice_prefer(advice, s.moves[task->risks]);
    return true;
}
