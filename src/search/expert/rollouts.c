#include "search/expert/rollouts.h"

#include "base/threads.h"
#include "interface/heuristics.h"
#include "search/expert/paired_sums.h"
#include <stdlib.h>

#define MARGIN 0.08F       // a move whose advantage is lower by more than this is not tried
#define PRIOR_DEALS 16     // the policy's advantages count as much as this many deals
#define PRIOR_WIN_DEALS 24 // and its win chance as much as this many
#define CLEAR 2.5          // standard errors by which a move must trail to be dropped
#define LEAST_DEALS 16     // before any is
#define FIGURE_DEALS 64    // the same where figures are wanted
#define LEAST_SPREAD 0.05  // that a deal's results are taken to have, however alike so far
#define ROUND_DEALS 4      // that each thread plays between looks at the totals

// Moves are ranked by their values for the goal, against the styles that are guessed. Their win
// chances are against sound play: a strong player who is mistaken for a weak one would flatter
// them.
typedef struct {
    kb_paired_sums values, wins;
    int64_t rollouts;
} totals;

typedef struct {
    kb_belief belief;
    kb_rng rng;
    totals sums;
    double longest; // seconds that a deal has taken
} worker;

typedef struct {
    const kb_rollout_task *task;
    const kb_question *question;
    kb_move moves[KB_MAX_CANDIDATES];
    float priors[KB_MAX_CANDIDATES];
    int count;
    unsigned alive; // the candidates that are still tried, as bits
    kb_horizon horizon;
    float unit; // of the goal
    worker *workers;
} search;

static void add_utility(kb_utility *sum, kb_utility utility, int samples, kb_horizon horizon) {
    for (int goal = 0; goal < 2; goal++)
        sum->of[goal] += utility.of[goal] * (float)samples / (float)horizon.critic_samples;
}

// A seat that has a win in sight keeps to it, as `expert` will.
static int list_choices(const kb_game *game, const kb_state *state, bool sure, kb_move *moves) {
    int count = sure ? game->heuristics->sure_wins(state, moves) : 0;
    return count ? count : game->rules->moves(state, moves);
}

// The critic is trained only on positions with a choice and, with more than two sides or against
// weak players, only for the mover. So each sample is taken at the first ply from its own on that
// suits the critic, or else is the game's result.
static kb_utility roll_out(const search *s, const kb_belief *belief, const kb_play_style *styles,
                           kb_move move, uint64_t salt) {
    kb_horizon horizon = s->horizon;
    kb_evaluator *evaluator = belief->evaluator;
    kb_position position = belief->position;
    const kb_game *game = evaluator->model->game;
    int seats = belief->world.setup.options.seats, seat = game->rules->turn(&position.state);
    kb_utility sum = {0}, utility;
    int sampled = 0;
    for (int ply = 0, turn = seat, count = 1; turn != KB_NOBODY; ply++) {
        if (ply > 0) {
            kb_move moves[KB_MAX_MOVES];
            count = list_choices(game, &position.state, s->task->in_sight && turn == seat, moves);
            move = kb_style_choose(evaluator, &position, styles[turn], moves, count, salt);
        }
        if (ply >= horizon.first + sampled * horizon.step && (ply == 0 || count > 1) &&
            (turn == seat ||
             (!evaluator->sparring && kb_two_sided(game, &position.state, seats)))) {
            int due = kb_min((ply - horizon.first) / horizon.step + 1, horizon.critic_samples);
            kb_evaluate_critic(evaluator, &position, &move, 1, &utility);
            add_utility(&sum, kb_utility_to(game, &position.state, utility, turn, seat),
                        due - sampled, horizon);
            sampled = due;
            if (sampled == horizon.critic_samples)
                return sum;
        }
        turn = kb_position_apply(game, &position, move);
    }
    add_utility(&sum, kb_final_utility(game, &position.state, seat),
                horizon.critic_samples - sampled, horizon);
    return sum;
}

static kb_value solved_value(const search *s, const kb_belief *belief, kb_move move) {
    const kb_few_deals *solved = s->task->solved;
    const kb_rules *rules = belief->world.setup.game->rules;
    return solved ? kb_few_deals_value(solved, rules, &belief->position.state, move) : KB_UNKNOWN;
}

static void play_deal(const search *s, worker *w) {
    static const kb_play_style sound[KB_MAX_SEATS] = {KB_SOUND};
    const kb_belief *belief = &w->belief;
    bool twice = !s->question->best_only && memcmp(belief->styles, sound, sizeof sound) != 0;
    uint64_t salt = kb_rng_next(&w->rng);
    double values[KB_MAX_CANDIDATES], wins[KB_MAX_CANDIDATES];
    for (uint64_t rest = s->alive; rest; w->sums.rollouts++) {
        int i = kb_pop_lowest(&rest);
        values[i] = wins[i] = kb_value_score(solved_value(s, belief, s->moves[i]));
        if (!isnan(wins[i]))
            continue;
        belief->evaluator->sparring = kb_belief_is_sparring(belief);
        kb_utility utility = roll_out(s, belief, belief->styles, s->moves[i], salt);
        belief->evaluator->sparring = false;
        values[i] = utility.of[belief->position.goal] / s->unit;
        wins[i] = (twice ? roll_out(s, belief, sound, s->moves[i], salt) : utility).of[KB_GOAL_WIN];
    }
    kb_paired_add(&w->sums.values, s->alive, values);
    kb_paired_add(&w->sums.wins, s->alive, wins);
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
    for (int deal = 0; deal < ROUND_DEALS && !is_late(s, w); deal++) {
        double start = kb_now();
        kb_belief_next(&w->belief, &w->rng);
        play_deal(s, w);
        w->longest = fmax(w->longest * 0.9, kb_now() - start);
    }
}

static totals add_up(const search *s) {
    totals all = {0};
    for (const worker *w = s->workers; w < s->workers + s->question->limits.threads; w++) {
        kb_paired_merge(&all.values, &w->sums.values);
        kb_paired_merge(&all.wins, &w->sums.wins);
        all.rollouts += w->sums.rollouts;
    }
    return all;
}

// How far a candidate is behind one that has been in all its deals, with the policy's say.
static double behind(const search *s, const totals *all, int leader, int i) {
    return (all->values.gap[leader][i] + PRIOR_DEALS * (s->priors[leader] - s->priors[i])) /
           (all->values.deals[i] + PRIOR_DEALS);
}

static int leader_of(const search *s, const totals *all) {
    int leader = kb_lowest(s->alive);
    for (int i = 0; i < s->count; i++)
        if (s->alive >> i & 1 && behind(s, all, leader, i) < 0)
            leader = i;
    return leader;
}

static void drop_trailing(search *s, const totals *all) {
    int leader = leader_of(s, all), deals = all->values.deals[leader];
    if (s->question->compare || deals < (s->question->best_only ? LEAST_DEALS : FIGURE_DEALS))
        return;
    for (uint64_t rest = s->alive; rest;) {
        int i = kb_pop_lowest(&rest);
        double variance = kb_paired_gap(&all->values, leader, i).variance;
        if (behind(s, all, leader, i) >
            CLEAR * sqrt(fmax(variance, LEAST_SPREAD * LEAST_SPREAD) / deals))
            s->alive &= ~(1U << i);
    }
}

// A search that is limited by iterations, and asked for figures, uses them all.
static bool is_done(const search *s, const totals *all) {
    const kb_question *question = s->question;
    int64_t iterations = question->limits.iterations;
    if (is_late(s, s->workers) || (iterations && all->rollouts >= iterations))
        return true;
    bool clear = kb_popcount(s->alive) == 1;
    return (clear && question->best_only) || ((clear || s->task->in_sight) && !iterations &&
                                              all->wins.deals[kb_lowest(s->alive)] >= FIGURE_DEALS);
}

// The variance, for each of its own deals, of a candidate's win chance: the leader's less the gap.
static double win_variance(const kb_paired_sums *wins, int leader, int i) {
    double own = kb_paired_own(wins, i).variance, gap = kb_paired_gap(wins, leader, i).variance;
    double leaders = kb_paired_own(wins, leader).variance, deals = wins->deals[leader];
    double weight = 1 / (deals + PRIOR_WIN_DEALS), covariance = (leaders + gap - own) / 2;
    return gap + wins->deals[i] * weight * (weight * deals * leaders - 2 * covariance);
}

// Sets the win chance, and returns how much the correction stretches it there.
static double calibrate(kb_calibration calibration, double win, kb_ranked *ranked) {
    win = fmin(fmax(win, 1e-3), 1 - 1e-3);
    ranked->win = kb_sigmoid((float)(log(win / (1 - win)) * calibration.slope + calibration.bias));
    return calibration.slope * ranked->win * (1 - ranked->win) / (win * (1 - win));
}

// Every win chance is the leader's less a gap, since gaps are measured in the same deals. For a
// move that was not tried, the gap is the policy's.
static void report(const search *s, const totals *all, kb_advice *advice) {
    const kb_policy_score *scores = s->task->scores;
    int leader = leader_of(s, all);
    double win = (all->wins.sum[leader] + PRIOR_WIN_DEALS * advice->moves[leader].win) /
                 (all->wins.deals[leader] + PRIOR_WIN_DEALS);
    double keys[KB_MAX_MOVES];
    for (int i = 0; i < advice->count; i++) {
        kb_ranked *ranked = &advice->moves[i];
        int tried = i < s->count ? i : 0;
        double gap = kb_paired_gap(&all->wins, leader, tried).mean + scores[tried].win_advantage -
                     scores[i].win_advantage;
        double stretch = calibrate(s->task->evaluators[0]->model->calibration, win - gap, ranked);
        keys[i] = scores[i].advantage - scores[tried].advantage - behind(s, all, leader, tried);
        ranked->visits = i < s->count ? all->wins.deals[i] : 0;
        if (ranked->visits > 1)
            ranked->error = kb_sampling_error(
                stretch * stretch * win_variance(&all->wins, leader, i), (double)ranked->visits);
    }
    kb_advice_sort(advice, keys);
    kb_advice_prefer(advice, s->moves[leader]);
}

// Among sure wins the advantages mislead, since the net takes some of them for risks.
static void pick_candidates(search *s, const kb_advice *advice) {
    const kb_policy_score *scores = s->task->scores;
    bool all = s->question->compare || s->task->in_sight || s->task->solved;
    for (int i = 0; i < kb_min(advice->count, KB_MAX_CANDIDATES); i++) {
        if (!all && scores[i].advantage < scores[0].advantage - MARGIN)
            break;
        s->moves[i] = advice->moves[i].move;
        s->priors[i] = s->task->in_sight ? 0 : scores[i].advantage;
        s->alive |= 1U << s->count++;
    }
}

static bool open_workers(search *s) {
    s->workers = calloc((size_t)s->question->limits.threads, sizeof *s->workers);
    for (int i = 0; s->workers && i < s->question->limits.threads; i++) {
        s->workers[i].belief = *s->task->belief;
        s->workers[i].belief.evaluator = s->task->evaluators[i];
        s->workers[i].rng = kb_rng_from(kb_rng_next(s->question->rng));
    }
    return s->workers != NULL;
}

bool kb_rollout_search(const kb_rollout_task *task, const kb_question *question, kb_advice *advice,
                       kb_error *error) {
    const kb_game *game = question->view->seen.setup.game;
    const kb_position *present = &task->belief->position;
    search s = {.task = task, .question = question, .unit = 1};
    pick_candidates(&s, advice);
    advice->iterations = 0;
    if (s.count == 1 && question->best_only)
        return true;
    bool far = task->in_sight || !game->heuristics->horizon;
    s.horizon = far ? KB_FAR_HORIZON : game->heuristics->horizon(&present->state);
    if (present->goal == KB_GOAL_POINTS)
        s.unit = kb_points_unit(game, &present->state, question->view->seat);
    if (!open_workers(&s))
        return kb_no_memory(error);
    totals all;
    do {
        kb_parallel(question->limits.threads, play_round, &s);
        all = add_up(&s);
        drop_trailing(&s, &all);
    } while (!is_done(&s, &all));
    free(s.workers);
    advice->iterations = all.rollouts;
    if (all.rollouts > 0)
        report(&s, &all, advice);
    return true;
}
