#include "coach/verdict.h"

#include <stdlib.h>

#define MOST_COMPARISONS 12
#define LEAST_SPREAD 0.015 // a floor on the standard deviation of the comparisons
#define SURE 3.0           // standard errors by which a marked loss is above 0
#define CLEAR 2.0          // comparing stops this many standard errors from any threshold
#define LEAST_VOTES 0.85   // with stakes: the share of comparisons that a better move must win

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

static bool is_decisive(const kb_verdict *v, const kb_move_proof *proof) {
    return proof->best != KB_UNKNOWN && kb_move_proof_value(proof, v->move) != KB_UNKNOWN;
}

static bool settle_by_proof(kb_verdict *v, const kb_view *view, const kb_move_proof *proof,
                            kb_error *error) {
    note_moves(v, view, proof, proof->choice);
    v->win = kb_value_score(v->best_value);
    v->loss = v->win - kb_value_score(v->move_value);
    v->mark = mark_of(v->loss);
    v->stage = KB_SETTLED;
    return keep_line(v, proof, error);
}

bool kb_verdict_prove(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                      kb_error *error) {
    verdict->state = view->seen.state;
    if (!kb_record_check_hand(&view->seen, view->seat, &(kb_error){0})) {
        verdict->stage = KB_HAND_UNKNOWN;
        return true;
    }
    kb_move_proof proof;
    if (!kb_prove_moves(view, verdict->move, limits, true, &proof, error))
        return false;
    verdict->stage = proof.solvable ? KB_UNSOLVED : KB_UNJUDGED;
    return !is_decisive(verdict, &proof) || settle_by_proof(verdict, view, &proof, error);
}

// What is proved of a move, else the bot's figures, else NAN.
static kb_ranked figures_of(const kb_advice *advice, kb_move move, kb_value value) {
    for (int i = 0; value == KB_UNKNOWN && i < advice->count; i++)
        if (advice->moves[i].move == move)
            return advice->moves[i];
    bool proved = value != KB_UNKNOWN;
    return (kb_ranked){move, kb_value_score(value), proved ? 0 : NAN, -1, proved, NAN};
}

static float chance_of(const kb_advice *advice, kb_move move, kb_value value) {
    return figures_of(advice, move, value).win;
}

static void accept_move(kb_verdict *v) {
    v->best = v->move;
    v->best_value = v->move_value;
    v->reason = v->move_reason;
    v->fault = (kb_reason){0};
    v->loss = v->error = 0;
    v->mark = KB_NO_MARK;
    v->stage = KB_SETTLED;
}

// The bot is not offered moves that are proved to lose.
static bool ask_best(const kb_view *view, const kb_move_proof *proof, kb_bot *bot, kb_ask ask,
                     kb_advice *advice, kb_error *error) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = 0; i < proof->count; i++)
        if (proof->values[i] != KB_LOSS)
            moves[ask.count++] = proof->moves[i];
    ask.moves = ask.count > 0 && ask.count < proof->count ? moves : NULL;
    return kb_bot_advise(bot, view, &ask, advice, error);
}

// Two moves that are solved in every deal need no comparing.
static void take_figures(kb_verdict *v, const kb_advice *advice) {
    kb_ranked best = figures_of(advice, v->best, v->best_value);
    kb_ranked move = figures_of(advice, v->move, v->move_value);
    bool solved = best.error == 0 && move.error == 0;
    v->best_value = kb_ranked_value(&best);
    v->move_value = kb_ranked_value(&move);
    v->win = best.win;
    v->loss = fmaxf(best.win - move.win, 0);
    v->error = solved ? 0 : NAN;
    v->mark = solved ? mark_of(v->loss) : KB_NO_MARK;
    v->stage = solved ? KB_SETTLED : KB_UNCERTAIN;
}

bool kb_verdict_search(kb_verdict *verdict, const kb_view *view, const kb_limits *limits,
                       kb_bot *bot, kb_ask ask, kb_error *error) {
    kb_move_proof proof;
    kb_advice advice;
    if (!kb_prove_moves(view, verdict->move, limits, true, &proof, error))
        return false;
    if (is_decisive(verdict, &proof))
        return settle_by_proof(verdict, view, &proof, error);
    if (!ask_best(view, &proof, bot, ask, &advice, error))
        return false;
    // With stakes the bot may give up a sure win for more points, and so may the player.
    bool agreed = advice.moves[0].move == verdict->move && view->seen.setup.game->rules->has_stakes;
    note_moves(verdict, view, &proof,
               proof.best == KB_UNKNOWN || agreed ? advice.moves[0].move : proof.choice);
    take_figures(verdict, &advice);
    if (verdict->best == verdict->move || isnan(verdict->win))
        accept_move(verdict);
    return keep_line(verdict, &proof, error);
}

static bool has_proved_value(const kb_verdict *v) {
    return v->best_value != KB_UNKNOWN || v->move_value != KB_UNKNOWN;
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

// Deals within one search are correlated, so the error is taken from how whole searches differ.
static void update_estimate(kb_verdict *v, bool stakes) {
    int count = v->comparisons.count;
    double gap = v->comparisons.gap / count;
    double spread = (v->comparisons.gap_squares - count * gap * gap) / kb_max(count - 1, 1);
    double error = sqrt(fmax(spread, LEAST_SPREAD * LEAST_SPREAD) / count);
    v->win = (float)(v->comparisons.win / count);
    v->loss = (float)fmax(gap, 0);
    v->error = count > 1 ? (float)error : NAN;
    v->mark = count >= KB_LEAST_COMPARISONS && gap > SURE * error ? mark_of(v->loss) : KB_NO_MARK;

    kb_mark most = mark_of(gap + CLEAR * error);
    bool agreed = !stakes || has_proved_value(v) || v->comparisons.votes == count;
    bool clear = most == KB_NO_MARK
                     ? count > 1
                     : agreed && v->mark == most && mark_of(gap - CLEAR * error) == most;
    if (!clear && count < MOST_COMPARISONS)
        return;
    v->stage = KB_SETTLED;
    if (is_move_accepted(v, stakes)) {
        v->win -= (float)gap;
        accept_move(v);
    }
}

bool kb_verdict_compare(kb_verdict *verdict, const kb_view *view, kb_bot *bot, kb_ask ask,
                        kb_error *error) {
    kb_move moves[2];
    kb_advice advice;
    ask.moves = moves;
    ask.compare = true;
    if (verdict->best_value == KB_UNKNOWN)
        moves[ask.count++] = verdict->best;
    if (verdict->move_value == KB_UNKNOWN)
        moves[ask.count++] = verdict->move;
    if (!kb_bot_advise(bot, view, &ask, &advice, error))
        return false;
    double win = chance_of(&advice, verdict->best, verdict->best_value);
    double gap = win - chance_of(&advice, verdict->move, verdict->move_value);
    // A bot that gives no error only guesses, and would guess the same again.
    if (isnan(gap) || (isnan(advice.moves[0].error) && !has_proved_value(verdict))) {
        verdict->stage = KB_SETTLED;
        return true;
    }
    verdict->comparisons.count++;
    verdict->comparisons.votes += advice.moves[0].move == verdict->best;
    verdict->comparisons.win += win;
    verdict->comparisons.gap += gap;
    verdict->comparisons.gap_squares += gap * gap;
    update_estimate(verdict, view->seen.setup.game->rules->has_stakes);
    return true;
}
