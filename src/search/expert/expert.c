#include "search/expert/expert.h"

#include "search/belief/card_odds.h"
#include "search/belief/style_guess.h"
#include "search/expert/halving.h"
#include "search/solver/traps.h"
#include <stdlib.h>

#define CARDS_SHARE 0.3 // of the time, at most, for the card odds
#define MOST_RISKS 3    // moves that are tried against a sure win, for more points

// The moves stand in the policy's order.
typedef struct {
    const kb_expert *expert;
    const kb_question *question;
    kb_belief belief;
    kb_move moves[KB_MAX_MOVES];
    kb_policy_score scores[KB_MAX_MOVES];
    kb_value in_sight[KB_MAX_MOVES], values[KB_MAX_MOVES]; // proved with no solver, and with it
    kb_range ranges[KB_MAX_MOVES];
    bool styles_guessed;
    bool exact, few; // one deal fits the view, or a few do
    kb_few_deals deals;
    int risks;           // moves at the head of the shortlist that give up a sure win
    kb_advice shortlist; // the moves that are left to choose among
    kb_policy_score listed_scores[KB_MAX_MOVES]; // theirs
} search;

// Guessing takes time, so it waits until something depends on it.
static void guess_styles(search *s) {
    if (s->expert->tuning.styles && !s->styles_guessed)
        kb_guess_styles(&s->belief, &s->question->limits);
    s->styles_guessed = true;
}

static kb_limits solver_limits(const search *s, double share) {
    kb_limits limits = kb_limits_share(s->question->limits, share);
    limits.iterations *= (int64_t)s->expert->tuning.nodes;
    return limits;
}

static bool has_win(const kb_value *values, int count) {
    for (int i = 0; i < count; i++)
        if (values[i] == KB_WIN)
            return true;
    return false;
}

static void ask_solver(search *s) {
    const kb_question *question = s->question;
    kb_solver *solver = s->expert->solvers[0];
    const kb_tuning *tuning = &s->expert->tuning;
    bool first_win = question->best_only && s->expert->goal == KB_GOAL_WIN;
    kb_limits limits = solver_limits(s, s->exact ? tuning->solver_share : tuning->deals_share);
    if (s->exact) {
        kb_solver_begin(solver, &limits);
        kb_prove_by_solver(solver, question->view, s->moves, question->count, first_win, s->values);
        return;
    }
    s->few = kb_few_deals_begin(&s->deals, &s->belief, s->moves, question->count);
    if (s->few && s->deals.soon_known) {
        guess_styles(s);
        kb_few_deals_weigh(&s->deals, &s->belief);
    }
    if (s->few)
        kb_few_deals_solve(&s->deals, solver, question->view, &limits, first_win);
}

// A win in every deal is no proof, since it may need a right guess later on.
static void prove(search *s) {
    const kb_question *question = s->question;
    kb_prove_by_sight(question->view, s->moves, question->count, s->in_sight);
    memcpy(s->values, s->in_sight, sizeof s->values);
    bool enough = question->best_only && has_win(s->in_sight, question->count);
    if (!enough && kb_solver_applies(question->view))
        ask_solver(s);
    for (int i = 0; i < question->count; i++) {
        kb_range range = s->few ? kb_few_deals_range(&s->deals, i) : (kb_range){0, 1};
        s->values[i] = range.high == 0 ? KB_LOSS : s->values[i];
        float score = kb_value_score(s->values[i]);
        s->ranges[i] = isnan(score) ? range : (kb_range){score, score};
    }
}

static bool is_solved(kb_range range) {
    return range.low >= range.high;
}

// The index of the move that is sure of most, a solved one before others.
static int surest(const search *s) {
    int best = 0;
    for (int i = 1; i < s->question->count; i++)
        if (s->ranges[i].low > s->ranges[best].low ||
            (s->ranges[i].low == s->ranges[best].low && s->ranges[i].high > s->ranges[best].high))
            best = i;
    return best;
}

static void add_to_shortlist(search *s, const kb_advice *advice, int index) {
    s->listed_scores[s->shortlist.count] = s->scores[index];
    s->shortlist.moves[s->shortlist.count++] = advice->moves[index];
}

// Points decide between the first sure win and the moves that the policy puts above it, or near it.
static void list_risks(search *s, const kb_advice *advice, const bool *wins) {
    int win = 0;
    while (!wins[win])
        win++;
    double least = s->scores[win].advantage - s->expert->tuning.margin;
    for (int i = 0; i < s->question->count && s->shortlist.count < MOST_RISKS; i++)
        if (!is_solved(s->ranges[i]) && s->scores[i].advantage >= least)
            add_to_shortlist(s, advice, i);
    s->risks = s->shortlist.count;
}

// Lists the unsolved moves that may be the best or, if there are none, the best of the solved.
// Returns whether they are solved.
static bool make_shortlist(search *s, const kb_advice *advice) {
    const kb_question *question = s->question;
    float sure = s->ranges[surest(s)].low;
    bool open = false, in_sight = has_win(s->in_sight, question->count);
    bool contends[KB_MAX_MOVES], best[KB_MAX_MOVES] = {0};
    for (int i = 0; i < question->count; i++) {
        contends[i] = !is_solved(s->ranges[i]) && (s->ranges[i].high > sure || question->compare);
        open |= contends[i];
        // A win in sight comes before one that needs the solver, and a partner, to find it.
        best[i] = in_sight ? s->in_sight[i] == KB_WIN : s->ranges[i].low == sure;
    }
    if (sure == 1 && s->expert->goal == KB_GOAL_POINTS && !question->compare)
        list_risks(s, advice, best);
    for (int i = 0; i < question->count; i++)
        if (open ? contends[i] : best[i])
            add_to_shortlist(s, advice, i);
    return !open;
}

static void prefer_trap(search *s, kb_value value) {
    kb_move moves[KB_MAX_MOVES] = {0};
    for (int i = 0; i < s->shortlist.count; i++)
        moves[i] = s->shortlist.moves[i].move;
    kb_question among = *s->question;
    among.moves = moves;
    among.count = s->shortlist.count;
    kb_advice_prefer(&s->shortlist, moves[kb_best_trap(s->expert->solvers[0], &among, value)]);
}

// Among equals, rollouts look for the most points, or for what a fallible opponent may give away.
static bool rank_shortlist(search *s, bool solved, kb_error *error) {
    const kb_question *question = s->question;
    int first = surest(s);
    bool won = s->ranges[first].low == 1;
    if (solved && !won && s->exact) {
        prefer_trap(s, s->values[first]);
        return true;
    }
    if (solved && (s->shortlist.count == 1 || (won && s->expert->goal == KB_GOAL_WIN)))
        return true;
    kb_rollout_task task = {
        .expert = s->expert,
        .belief = &s->belief,
        .scores = s->listed_scores,
        .count = s->shortlist.count,
        .in_sight = has_win(s->in_sight, question->count),
        .risks = s->risks,
        .solved = s->few && s->deals.soon_known && !solved ? &s->deals : NULL,
    };
    if (question->best_only && kb_plan_rollouts(&task, question).candidates == 1)
        return true;
    guess_styles(s);
    return kb_halving_search(&task, question, &s->shortlist, error);
}

static void apply_proofs(const search *s, int index, kb_ranked *ranked) {
    kb_range range = s->ranges[index];
    ranked->win = fminf(fmaxf(ranked->win, range.low), range.high);
    ranked->proved = s->values[index] != KB_UNKNOWN;
    if (is_solved(range))
        ranked->error = 0;
}

// Puts the shortlist in front with its figures, unless a solved move scores more.
static void merge(const search *s, kb_advice *advice) {
    const kb_advice *shortlist = &s->shortlist;
    double keys[KB_MAX_MOVES];
    int count = advice->count, sure = surest(s);
    for (int i = 0; i < count; i++) {
        apply_proofs(s, i, &advice->moves[i]);
        keys[i] = s->few ? advice->moves[i].win : s->ranges[i].low + s->ranges[i].high;
    }
    for (int rank = 0; rank < shortlist->count; rank++) {
        int i = kb_find_move(s->moves, count, shortlist->moves[rank].move);
        keys[i] = 2 + count - rank;
        advice->moves[i] = shortlist->moves[rank];
        apply_proofs(s, i, &advice->moves[i]);
    }
    kb_advice_sort(advice, keys);
    if (s->expert->goal == KB_GOAL_WIN && s->ranges[sure].low > advice->moves[0].win)
        kb_advice_prefer(advice, s->moves[sure]);
    advice->iterations = shortlist->iterations;
    advice->exploits = shortlist->exploits;
}

bool kb_expert_search(const kb_expert *expert, const kb_question *question, kb_advice *advice,
                      kb_error *error) {
    search *s = calloc(1, sizeof *s);
    if (!s)
        return kb_no_memory(error);
    s->expert = expert;
    s->question = question;
    s->exact = kb_view_is_exact(question->view);
    kb_position present = kb_position_of(question->view, expert->goal);
    kb_advice_by_policy(expert->evaluators[0], &present, advice, s->scores);
    for (int i = 0; i < advice->count; i++)
        s->moves[i] = advice->moves[i].move;
    kb_belief_begin(&s->belief, question->view, &present, expert->evaluators[0]);
    advice->has_cards = question->with_cards && question->view->seen.setup.game->cards;
    if (advice->has_cards) {
        guess_styles(s);
        kb_limits limits = kb_limits_share(question->limits, CARDS_SHARE);
        kb_card_odds_of(&s->belief, &limits, &advice->cards);
        if (question->hands)
            kb_guess_hands(&s->belief, question->hands);
    }
    prove(s);
    bool ok = rank_shortlist(s, make_shortlist(s, advice), error);
    if (ok)
        merge(s, advice);
    free(s);
    return ok;
}
