#include "search/rollouts.h"

#include "base/threads.h"
#include "game/heuristics.h"
#include "search/belief.h"
#include <stdlib.h>

#define MAX_CANDIDATES 5
#define MARGIN 0.08F       // a move whose merit is lower by more than this is not tried
#define PRIOR_DEALS 16     // the policy's merits count as much as this many deals
#define PRIOR_WIN_DEALS 24 // and its win chance as much as this many
#define CLEAR 2.5          // standard errors by which a move must trail to be dropped
#define LEAST_DEALS 16     // before any is
#define LEAST_SPREAD 0.05  // that a deal's results are taken to have, however alike so far
#define FIGURE_DEALS 48    // for a win chance and the cards, when the move is clear
#define ROUND_DEALS 4      // that each thread plays between looks at the totals

// Sums over the deals. A candidate that is dropped has been in all the deals up to then.
typedef struct {
    int deals[MAX_CANDIDATES];
    double value[MAX_CANDIDATES], win[MAX_CANDIDATES], win_squares[MAX_CANDIDATES];
    // The same over the deals in which every player is taken to be sound.
    int sound_deals[MAX_CANDIDATES];
    double sound_win[MAX_CANDIDATES];
    double gap_squares[MAX_CANDIDATES][MAX_CANDIDATES];
    int worlds;
    int holds[KB_MAX_SEATS][KB_MAX_FACES];
} totals;

typedef struct {
    kb_belief belief;
    kb_rng rng;
    totals sums;
    bool begun;
    double longest; // seconds that a deal has taken
} worker;

typedef struct {
    const kb_question *question;
    const kb_position *present;
    kb_judge *const *judges;
    kb_move moves[MAX_CANDIDATES];
    float priors[MAX_CANDIDATES];
    int count;
    unsigned alive; // the candidates that are still tried, as bits
    kb_horizon horizon;
    bool sure;  // the candidates are wins in sight, so only the points are open
    float unit; // of the goal
    worker *workers;
} search;

static void add_worth(kb_worth *sum, kb_worth worth, int words, kb_horizon horizon) {
    for (int goal = 0; goal < 2; goal++)
        sum->of[goal] += worth.of[goal] * (float)words / (float)horizon.words;
}

// A seat that has a win in sight keeps to it, as `expert` will.
static int list_choices(const kb_game *game, const kb_state *state, bool sure, kb_move *moves) {
    int count = sure ? game->heuristics->sure_wins(state, moves) : 0;
    return count ? count : game->rules->moves(state, moves);
}

// The critic speaks for a seat that has a choice. With more than two sides, or against weak
// players, that has to be our own. A word that is due waits for such a ply, or for the result.
static kb_worth roll_out(const search *s, const kb_belief *belief, kb_move move, uint64_t salt) {
    kb_horizon horizon = s->horizon;
    kb_judge *judge = belief->judge;
    kb_position position = belief->position;
    const kb_game *game = judge->model->game;
    int seats = belief->world.setup.options.seats, seat = game->rules->turn(&position.state);
    kb_worth sum = {0}, worth;
    int said = 0;
    for (int ply = 0, turn = seat, count = 1; turn != KB_NOBODY; ply++) {
        if (ply > 0) {
            kb_move moves[KB_MAX_MOVES];
            count = list_choices(game, &position.state, s->sure && turn == seat, moves);
            move = kb_style_choose(judge, &position, belief->styles[turn], moves, count, salt);
        }
        if (ply >= horizon.first + said * horizon.step && (ply == 0 || count > 1) &&
            (turn == seat || (!judge->sparring && kb_two_sided(game, &position.state, seats)))) {
            int due = kb_min((ply - horizon.first) / horizon.step + 1, horizon.words);
            kb_judge_critic(judge, &position, &move, 1, &worth);
            add_worth(&sum, kb_worth_to(game, &position.state, worth, turn, seat), due - said,
                      horizon);
            said = due;
            if (said == horizon.words)
                return sum;
        }
        turn = kb_position_apply(game, &position, move);
    }
    add_worth(&sum, kb_final_worth(game, &position.state, seat), horizon.words - said, horizon);
    return sum;
}

static void count_cards(totals *sums, const kb_setup *setup, const kb_state *state) {
    sums->worlds++;
    for (int seat = 0; setup->game->cards && seat < setup->options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        uint64_t held = 0;
        for (int i = setup->game->cards->hand(state, seat, faces); i-- > 0;)
            held |= kb_bit(faces[i]);
        while (held)
            sums->holds[seat][kb_pop_lowest(&held)]++;
    }
}

static void play_deal(const search *s, worker *w) {
    const kb_setup *setup = &s->question->view->seen.setup;
    const kb_position *position = &w->belief.position;
    kb_judge *judge = w->belief.judge;
    uint64_t salt = kb_rng_next(&w->rng);
    double values[MAX_CANDIDATES];
    unsigned weak = kb_belief_weak_seats(&w->belief);
    judge->sparring = kb_belief_is_sparring(&w->belief);
    for (uint64_t rest = s->alive; rest;) {
        int i = kb_pop_lowest(&rest);
        kb_worth worth = roll_out(s, &w->belief, s->moves[i], salt);
        values[i] = worth.of[position->goal] / s->unit;
        w->sums.deals[i]++;
        w->sums.value[i] += values[i];
        w->sums.win[i] += worth.of[KB_GOAL_WIN];
        w->sums.win_squares[i] += worth.of[KB_GOAL_WIN] * worth.of[KB_GOAL_WIN];
        w->sums.sound_deals[i] += !weak;
        w->sums.sound_win[i] += weak ? 0 : worth.of[KB_GOAL_WIN];
        for (int j = 0; j < i; j++)
            if (s->alive >> j & 1)
                w->sums.gap_squares[i][j] += (values[i] - values[j]) * (values[i] - values[j]);
    }
    judge->sparring = false;
    count_cards(&w->sums, setup, &position->state);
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
    if (!w->begun) {
        kb_belief_begin(&w->belief, s->question->view, s->present, s->judges[index], &w->rng);
        kb_belief_burn_in(&w->belief, &s->question->limits, &w->rng);
        w->begun = true;
    }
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
        for (int i = 0; i < s->count; i++) {
            all.deals[i] += w->sums.deals[i];
            all.value[i] += w->sums.value[i];
            all.win[i] += w->sums.win[i];
            all.win_squares[i] += w->sums.win_squares[i];
            all.sound_deals[i] += w->sums.sound_deals[i];
            all.sound_win[i] += w->sums.sound_win[i];
            for (int j = 0; j < i; j++)
                all.gap_squares[i][j] += w->sums.gap_squares[i][j];
        }
        all.worlds += w->sums.worlds;
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            for (int face = 0; face < KB_MAX_FACES; face++)
                all.holds[seat][face] += w->sums.holds[seat][face];
    }
    return all;
}

// Comparable between candidates that have been in the same deals.
static double score_of(const search *s, const totals *all, int i) {
    return (all->value[i] + PRIOR_DEALS * s->priors[i]) / (all->deals[i] + PRIOR_DEALS);
}

static int leader_of(const search *s, const totals *all) {
    int leader = kb_lowest(s->alive);
    for (int i = 0; i < s->count; i++)
        if (s->alive >> i & 1 && score_of(s, all, i) > score_of(s, all, leader))
            leader = i;
    return leader;
}

// How far each candidate was behind the leader when it was last tried.
typedef struct {
    double value[MAX_CANDIDATES], win[MAX_CANDIDATES];
} gaps;

static void drop_trailing(search *s, const totals *all, gaps *behind) {
    int leader = leader_of(s, all);
    double deals = all->deals[leader];
    for (uint64_t rest = s->alive; rest && deals > 0;) {
        int i = kb_pop_lowest(&rest);
        double mean = (all->value[leader] - all->value[i]) / deals;
        double spread =
            all->gap_squares[kb_max(i, leader)][kb_min(i, leader)] / deals - mean * mean;
        double error = sqrt(fmax(spread, LEAST_SPREAD * LEAST_SPREAD) / deals);
        behind->value[i] = score_of(s, all, leader) - score_of(s, all, i);
        behind->win[i] = (all->win[leader] - all->win[i]) / deals;
        if (deals >= LEAST_DEALS && behind->value[i] > CLEAR * error && !s->question->compare)
            s->alive &= ~(1U << i);
    }
}

static int64_t rollouts_of(const totals *all) {
    int64_t rollouts = 0;
    for (int i = 0; i < MAX_CANDIDATES; i++)
        rollouts += all->deals[i];
    return rollouts;
}

// A search that is limited by iterations, and asked for figures, uses them all.
static bool is_done(const search *s, const totals *all) {
    const kb_question *question = s->question;
    int64_t iterations = question->limits.iterations;
    if (is_late(s, s->workers) || (iterations && rollouts_of(all) >= iterations))
        return true;
    bool clear = kb_popcount(s->alive) == 1;
    return (clear && question->best_only) ||
           ((clear || s->sure) && !iterations && all->worlds >= FIGURE_DEALS);
}

static void report_cards(const totals *all, kb_advice *advice) {
    advice->has_cards = true;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            advice->cards[seat][face] = (float)all->holds[seat][face] / (float)all->worlds;
}

static float calibrate(const kb_features *features, double win) {
    win = fmin(fmax(win, 1e-4), 1 - 1e-4);
    return kb_sigmoid((float)log(win / (1 - win)) * (1 + features->boldness) - features->caution);
}

// Every win chance is the leader's less a gap, since gaps are measured in the same deals. The
// leader's is against sound players: a strong one who is mistaken for a weak one would flatter it.
static void report(const search *s, const totals *all, const gaps *behind,
                   const kb_opinion *opinions, kb_advice *advice) {
    int leader = leader_of(s, all);
    double win = (all->sound_win[leader] + PRIOR_WIN_DEALS * advice->moves[leader].win) /
                 (all->sound_deals[leader] + PRIOR_WIN_DEALS);
    const kb_features *features = s->question->view->seen.setup.game->features;
    double keys[KB_MAX_MOVES];
    for (int i = 0; i < advice->count; i++) {
        kb_ranked *ranked = &advice->moves[i];
        double gap = i < s->count ? behind->win[i]
                                  : behind->win[0] + opinions[0].win_merit - opinions[i].win_merit;
        ranked->win = calibrate(features, win - gap);
        ranked->visits = i < s->count ? all->deals[i] : 0;
        keys[i] = i < s->count ? -behind->value[i]
                               : opinions[i].merit - opinions[0].merit - behind->value[0];
        if (ranked->visits > 1) {
            double deals = all->deals[i], mean = all->win[i] / deals;
            ranked->error = (float)sqrt(fmax(all->win_squares[i] / deals - mean * mean, 0) / deals);
        }
    }
    kb_advice_sort(advice, keys);
    kb_advice_prefer(advice, s->moves[leader]);
}

static bool is_sure(const kb_view *view, kb_move move) {
    const kb_heuristics *heuristics = view->seen.setup.game->heuristics;
    kb_move sure[KB_MAX_MOVES];
    int count = heuristics->sure_wins ? heuristics->sure_wins(&view->seen.state, sure) : 0;
    return kb_find_move(sure, count, move) >= 0;
}

// Among sure wins the merits mislead, since the net takes some of them for risks.
static void pick_candidates(search *s, const kb_advice *advice, const kb_opinion *opinions) {
    for (int i = 0; i < kb_min(advice->count, MAX_CANDIDATES); i++) {
        if (!s->question->compare && !s->sure && opinions[i].merit < opinions[0].merit - MARGIN)
            break;
        s->moves[i] = advice->moves[i].move;
        s->priors[i] = s->sure ? 0 : opinions[i].merit;
        s->alive |= 1U << s->count++;
    }
}

bool kb_rollout_search(kb_judge *const *judges, const kb_position *present,
                       const kb_question *question, const kb_opinion *opinions, kb_advice *advice,
                       kb_error *error) {
    const kb_view *view = question->view;
    const kb_game *game = view->seen.setup.game;
    search s = {.question = question, .present = present, .judges = judges, .unit = 1};
    s.sure = is_sure(view, advice->moves[0].move);
    pick_candidates(&s, advice, opinions);
    advice->iterations = 0;
    if (s.count == 1 && question->best_only)
        return true;
    bool far = s.sure || !game->features->horizon;
    s.horizon = far ? KB_FAR_HORIZON : game->features->horizon(&present->state);
    if (present->goal == KB_GOAL_POINTS)
        s.unit = kb_points_unit(game, &present->state, view->seat);
    s.workers = calloc((size_t)question->limits.threads, sizeof *s.workers);
    if (!s.workers)
        return kb_no_memory(error);
    for (int i = 0; i < question->limits.threads; i++)
        s.workers[i].rng = kb_rng_from(kb_rng_next(question->rng));
    totals all;
    gaps behind = {0};
    do {
        kb_parallel(question->limits.threads, play_round, &s);
        all = add_up(&s);
        drop_trailing(&s, &all, &behind);
    } while (!is_done(&s, &all));
    free(s.workers);
    advice->iterations = rollouts_of(&all);
    if (all.worlds > 0) {
        report(&s, &all, &behind, opinions, advice);
        report_cards(&all, advice);
    }
    return true;
}
