#include "coach/verdict.h"

#include "nn/evaluator.h"
#include <stdlib.h>

#define MOST_COMPARISONS 12
#define LEAST_SPREAD 0.015 // a floor on the standard deviation of the comparisons
#define SURE 3.0           // standard errors by which a marked loss is above 0
#define CLEAR 2.0          // comparing stops this many standard errors from any threshold
#define MAINLY 2.0       // a move costs mainly points if they weigh this many times its win chance
#define LEAST_VOTES 0.85 // with stakes: the share of comparisons that a better move must win

static const float thresholds[KB_MARKS] = {0, 0.05F, 0.10F, 0.15F};

const char *kb_mark_name(kb_mark mark) {
    static const char *const names[KB_MARKS] = {NULL, KB_TR("inaccuracy"), KB_TR("mistake"),
                                                KB_TR("blunder")};
    return names[mark];
}

static kb_mark mark_of(double loss) {
    int mark = KB_BLUNDER;
    while (mark > KB_NO_MARK && loss < thresholds[mark])
        mark--;
    return (kb_mark)mark;
}

float kb_verdict_cost(const kb_verdict *verdict) {
    return verdict->costs_points ? (verdict->points - verdict->move_points) / verdict->unit
                                 : verdict->loss;
}

float kb_verdict_accuracy(const kb_verdict *verdict) {
    return fmaxf(1 - kb_verdict_cost(verdict) / thresholds[KB_BLUNDER], 0);
}

static void note_moves(kb_verdict *v, const kb_view *view, const kb_move_proof *proof,
                       kb_move best) {
    v->best = best;
    v->best_value = kb_move_proof_value(proof, best);
    v->move_value = kb_move_proof_value(proof, v->move);
    v->reason = v->move_reason = kb_reason_for(view, proof, v->move);
    if (best == v->move)
        return;
    v->reason = kb_reason_over(view, proof, best, v->move);
    v->fault = kb_reason_against(view, proof, v->move, best);
}

static bool keep_line(kb_verdict *v, const kb_move_proof *proof, kb_error *error) {
    if (!proof->length)
        return true;
    v->line = malloc((size_t)proof->length * sizeof *v->line);
    if (!v->line)
        return kb_no_memory(error);
    v->length = proof->length;
    memcpy(v->line, proof->line, (size_t)v->length * sizeof *v->line);
    return true;
}

// Whether the move wins for sure, and another might do so for more points. That is asked only of
// wins in sight, since rollouts may lose those that need the solver.
static bool may_win_more(const kb_view *view, kb_move move) {
    kb_value value = KB_UNKNOWN;
    if (view->seen.setup.game->rules->has_stakes)
        kb_prove_by_sight(view, &move, 1, &value);
    return value == KB_WIN;
}

static bool is_decisive(const kb_verdict *v, const kb_view *view, const kb_move_proof *proof) {
    return proof->best != KB_UNKNOWN && kb_move_proof_value(proof, v->move) != KB_UNKNOWN &&
           !may_win_more(view, proof->choice);
}

static bool settle_by_proof(kb_verdict *v, const kb_view *view, const kb_move_proof *proof,
                            kb_error *error) {
    note_moves(v, view, proof, proof->choice);
    v->win = kb_value_score(v->best_value);
    v->move_win = kb_value_score(v->move_value);
    v->loss = v->win - v->move_win;
    v->mark = mark_of(v->loss);
    v->stage = KB_SETTLED;
    return keep_line(v, proof, error);
}

bool kb_verdict_prove(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                      kb_error *error) {
    verdict->state = view->seen.state;
    verdict->points = verdict->move_points = NAN;
    verdict->unit = kb_points_unit(view->seen.setup.game, &verdict->state, view->seat);
    if (!kb_record_check_hand(&view->seen, view->seat, &(kb_error){0})) {
        verdict->stage = KB_HAND_UNKNOWN;
        return true;
    }
    kb_move_proof proof;
    if (!kb_prove_moves(view, verdict->move, limits, true, &proof, error))
        return false;
    verdict->stage = proof.solvable ? KB_UNSOLVED : KB_UNJUDGED;
    return !is_decisive(verdict, view, &proof) || settle_by_proof(verdict, view, &proof, error);
}

// What is proved of a move, else the bot's figures, else NAN.
static kb_ranked figures_of(const kb_advice *advice, kb_move move, kb_value value) {
    kb_ranked figures = {move, NAN, NAN, -1, false, NAN};
    for (int i = 0; i < advice->count; i++)
        if (advice->moves[i].move == move)
            figures = advice->moves[i];
    if (value == KB_UNKNOWN)
        return figures;
    return (kb_ranked){move, kb_value_score(value), 0, -1, true, figures.points};
}

static void accept_move(kb_verdict *v) {
    v->length = 0; // any line was the other move's
    v->best = v->move;
    v->best_value = v->move_value;
    v->reason = v->move_reason;
    v->fault = (kb_reason){0};
    v->win = v->move_win;
    v->loss = v->error = 0;
    v->points = v->move_points;
    v->mark = KB_NO_MARK;
    v->costs_points = false;
    v->stage = KB_SETTLED;
}

// The bot is not offered moves that are proved to lose. Nor is a sure win held against the player
// because a risk might pay more.
static bool ask_best(const kb_view *view, const kb_move_proof *proof, bool won, kb_bot *bot,
                     kb_ask ask, kb_advice *advice, kb_error *error) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = 0; i < proof->count; i++)
        if (won ? proof->values[i] == KB_WIN : proof->values[i] != KB_LOSS)
            moves[ask.count++] = proof->moves[i];
    ask.moves = ask.count > 0 && ask.count < proof->count ? moves : NULL;
    return kb_bot_advise(bot, view, &ask, advice, error);
}

static bool both_win(const kb_verdict *v) {
    return v->best_value == KB_WIN && v->move_value == KB_WIN;
}

// Two moves that are solved in every deal need no comparing, unless it is for points.
static void take_figures(kb_verdict *v, const kb_advice *advice) {
    kb_ranked best = figures_of(advice, v->best, v->best_value);
    kb_ranked move = figures_of(advice, v->move, v->move_value);
    v->best_value = kb_ranked_value(&best);
    v->move_value = kb_ranked_value(&move);
    v->win = best.win;
    v->move_win = move.win;
    v->loss = fmaxf(best.win - move.win, 0);
    v->points = best.points;
    v->move_points = move.points;
    bool solved = best.error == 0 && move.error == 0;
    v->error = solved ? 0 : NAN;
    v->mark = solved ? mark_of(v->loss) : KB_NO_MARK;
    v->stage = solved && !(both_win(v) && best.points > move.points) ? KB_SETTLED : KB_UNCERTAIN;
}

bool kb_verdict_search(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                       kb_bot *bot, kb_ask ask, kb_error *error) {
    kb_move_proof proof;
    kb_advice advice;
    if (!kb_prove_moves(view, verdict->move, limits, true, &proof, error))
        return false;
    if (is_decisive(verdict, view, &proof))
        return settle_by_proof(verdict, view, &proof, error);
    bool won = kb_move_proof_value(&proof, verdict->move) == KB_WIN;
    if (!ask_best(view, &proof, won, bot, ask, &advice, error))
        return false;
    // With stakes the bot picks among the wins. It may give them up for more points, and so may the
    // player.
    kb_move advised = advice.moves[0].move;
    bool pays = view->seen.setup.game->rules->has_stakes &&
                (advised == verdict->move || kb_move_proof_value(&proof, advised) == KB_WIN);
    note_moves(verdict, view, &proof, proof.best == KB_UNKNOWN || pays ? advised : proof.choice);
    take_figures(verdict, &advice);
    if (verdict->best == verdict->move || isnan(verdict->win) ||
        (won && verdict->stage == KB_SETTLED))
        accept_move(verdict);
    // The line must start with the advised move, which may be another win than the solver's.
    return kb_move_proof_choose(&proof, view, verdict->best, limits, error) &&
           keep_line(verdict, &proof, error);
}

// Whether a proof tells the two moves apart.
static bool has_proved_value(const kb_verdict *v) {
    return v->best_value != v->move_value;
}

// Whether the played move is accepted as the best. With stakes the bot plays for points, so a lower
// win chance may be no error; there a marked move is accepted unless nearly all the comparisons
// prefer the other.
static bool is_move_accepted(const kb_verdict *v, bool stakes) {
    int count = v->comparisons.count;
    if (has_proved_value(v))
        return false;
    if (stakes && v->mark)
        return v->comparisons.votes < LEAST_VOTES * count;
    return 2 * v->comparisons.votes < count;
}

typedef struct {
    double gap, error;
    kb_mark mark;
    bool clear; // more comparisons would hardly change the mark
} estimate;

// Deals within one search are correlated, so the error is taken from how whole searches differ.
// `agreed` is whether they leave no doubt of which move is better.
static estimate estimate_of(kb_gap_sums sums, int count, bool agreed) {
    estimate e = {.gap = sums.gap / count, .clear = true};
    if (isnan(e.gap))
        return e;
    double spread = (sums.squares - count * e.gap * e.gap) / kb_max(count - 1, 1);
    e.error = sqrt(fmax(spread, LEAST_SPREAD * LEAST_SPREAD) / count);
    e.mark = count >= KB_LEAST_COMPARISONS && e.gap > SURE * e.error ? mark_of(e.gap) : KB_NO_MARK;
    kb_mark most = mark_of(e.gap + CLEAR * e.error);
    e.clear = most == KB_NO_MARK
                  ? count > 1
                  : agreed && e.mark == most && mark_of(e.gap - CLEAR * e.error) == most;
    return e;
}

// A lower win chance costs points too, so they set the mark only where they say much more.
static void update_estimate(kb_verdict *v, bool stakes) {
    int count = v->comparisons.count;
    bool agreed = !stakes || has_proved_value(v) || v->comparisons.votes == count;
    estimate wins = estimate_of(v->comparisons.wins, count, agreed);
    estimate units = estimate_of(v->comparisons.units, count, agreed);
    v->win = (float)(v->comparisons.win / count);
    v->loss = (float)fmax(wins.gap, 0);
    v->error = both_win(v) ? 0 : count > 1 ? (float)wins.error : NAN;
    v->points = (float)(v->comparisons.points / count);
    v->move_points = (float)(v->comparisons.move_points / count);
    v->move_win = (float)(v->win - wins.gap);
    v->costs_points = units.mark > wins.mark && units.gap > MAINLY * wins.gap;
    v->mark = v->costs_points ? units.mark : wins.mark;
    bool points_matter =
        wins.mark != KB_BLUNDER && units.gap + CLEAR * units.error > MAINLY * wins.gap;
    bool clear = (wins.clear || v->costs_points) && (units.clear || !points_matter);
    if (!clear && count < MOST_COMPARISONS)
        return;
    v->stage = KB_SETTLED;
    if (is_move_accepted(v, stakes))
        accept_move(v);
}

static void add_gap(kb_gap_sums *sums, double gap) {
    sums->gap += gap;
    sums->squares += gap * gap;
}

bool kb_verdict_compare(kb_verdict *verdict, const kb_view *view, kb_bot *bot, kb_ask ask,
                        kb_error *error) {
    kb_move moves[2];
    kb_advice advice;
    ask.moves = moves;
    ask.compare = true;
    if (verdict->best_value == KB_UNKNOWN || both_win(verdict))
        moves[ask.count++] = verdict->best;
    if (verdict->move_value == KB_UNKNOWN || both_win(verdict))
        moves[ask.count++] = verdict->move;
    if (!kb_bot_advise(bot, view, &ask, &advice, error))
        return false;
    kb_ranked best = figures_of(&advice, verdict->best, verdict->best_value);
    kb_ranked move = figures_of(&advice, verdict->move, verdict->move_value);
    // A bot that gives no error only guesses, and would guess the same again.
    if (isnan(best.win - move.win) ||
        (isnan(advice.moves[0].error) && !has_proved_value(verdict))) {
        verdict->stage = KB_SETTLED;
        return true;
    }
    verdict->comparisons.count++;
    verdict->comparisons.votes += advice.moves[0].move == verdict->best;
    verdict->comparisons.win += best.win;
    verdict->comparisons.points += best.points;
    verdict->comparisons.move_points += move.points;
    add_gap(&verdict->comparisons.wins, best.win - move.win);
    add_gap(&verdict->comparisons.units, (best.points - move.points) / verdict->unit);
    update_estimate(verdict, view->seen.setup.game->rules->has_stakes);
    return true;
}
