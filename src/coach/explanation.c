#include "coach/explanation.h"

#include <stdlib.h>

#define FEW_DEALS 20  // for points alone, and where one deal fits but is not solved
#define MORE_DEALS 3  // times as many, if the first show nothing
#define SHORT_LINE 16 // moves; what takes longer to happen is not shown to its end
#define LEAST_LINE 8
#define LIKE_PLIES 4 // over which lines are compared, to find a typical one

static kb_reason proved_fact(const kb_verdict *v) {
    if (v->best_value == KB_WIN && v->move_value == KB_DRAW)
        return kb_reason_of("gives_draw", KB_TR("this lets a forced win slip to a draw"));
    if (v->best_value == KB_WIN && v->move_value == KB_LOSS)
        return kb_reason_of("throws_win", KB_TR("this turns a forced win into a forced loss"));
    if (v->move_value == KB_LOSS)
        return kb_reason_of("allows_win", KB_TR("after this they can force a win"));
    if (v->best_value == KB_WIN && v->move_value != KB_WIN)
        return kb_reason_of("had_win", KB_TR("you had a forced win here"));
    return (kb_reason){0};
}

static kb_mistake mistake_of(const kb_verdict *v, const kb_game *game) {
    if (game->lessons)
        return game->lessons->classify(&v->state, v->move, v->best);
    return v->best_value == KB_WIN ? (kb_mistake){"missed_win", KB_TR("Missing a forced win")}
                                   : (kb_mistake){"missed_defence", KB_TR("Missing a defence")};
}

// Over the deals that end as the move is proved to; NAN if there are none.
static float mean_points(const kb_contrast *c, int which, kb_value proved) {
    float sum = 0, count = 0;
    for (int i = 0; i < c->count; i++) {
        kb_utility result = c->deals[i].after[which].result;
        if (proved == KB_UNKNOWN || result.of[KB_GOAL_WIN] == kb_value_score(proved)) {
            sum += result.of[KB_GOAL_POINTS];
            count++;
        }
    }
    return count > 0 ? sum / count : NAN;
}

// A search gives no points for a move that it has proved.
static void fill_points(kb_verdict *v, const kb_contrast *c) {
    if (isnan(v->points))
        v->points = mean_points(c, KB_BETTER, v->best_value);
    if (isnan(v->move_points))
        v->move_points = v->best == v->move ? v->points : mean_points(c, KB_PLAYED, v->move_value);
}

// How many first moves the other deals share with this one's lines, on average, and whether they
// end alike.
static double likeness(const kb_contrast *c, const kb_contrast_deal *deal) {
    int shared = 0;
    for (int i = 0; i < 2 * c->count; i++) {
        const kb_move *own = deal->after[i % 2].line, *other = c->deals[i / 2].after[i % 2].line;
        for (int ply = 1; ply < LIKE_PLIES && own[ply] == other[ply]; ply++)
            shared++;
        shared += LIKE_PLIES * (deal->after[i % 2].result.of[KB_GOAL_WIN] ==
                                c->deals[i / 2].after[i % 2].result.of[KB_GOAL_WIN]);
    }
    return shared / (2.0 * c->count);
}

// The deal must show the first finding. Then it should end worse, show the others, and be usual.
static const kb_contrast_deal *typical_deal(const kb_explanation *e, const kb_contrast *c,
                                            kb_goal goal) {
    const kb_game *game = c->view->seen.setup.game;
    const kb_contrast_deal *best = c->deals;
    double best_fit = -INFINITY;
    for (const kb_contrast_deal *deal = c->deals; deal < c->deals + c->count; deal++) {
        double fit = 8 * kb_result_sign(deal, goal) + likeness(c, deal);
        for (int i = 0; i < e->finding_count; i++) {
            const kb_finding *it = &e->findings[i];
            int plies = deal->after[KB_PLAYED].events[it->motif].plies;
            fit += (i ? 2 : 100) * kb_finding_sign(it, game, deal) + 2 * (plies <= SHORT_LINE);
        }
        if (fit > best_fit) {
            best_fit = fit;
            best = deal;
        }
    }
    return best;
}

// Until what the findings tell has happened, or to the end if that is near.
static int shown_length(const kb_explanation *e, const kb_outcome *outcome) {
    int most = e->exact ? KB_MAX_SHOWN : SHORT_LINE, length = LEAST_LINE;
    for (int i = 0; i < e->finding_count; i++) {
        int plies = outcome->events[e->findings[i].motif].plies;
        length = kb_max(length, plies <= most || i == 0 ? kb_min(plies, most) : 0);
    }
    return outcome->length <= most ? outcome->length : length;
}

// Waiting is no move of the game, so such a line starts with what the others do.
static void keep_line(const kb_explanation *e, const kb_view *view, const kb_outcome *outcome,
                      kb_shown_line *line) {
    int length = shown_length(e, outcome);
    kb_move first = kb_view_move(view, outcome->line[0]);
    if (first != KB_WAIT)
        line->moves[line->length++] = first;
    for (int i = 1; i < length; i++)
        line->moves[line->length++] = outcome->line[i];
    line->ends = length == outcome->length;
}

static float share_like(const kb_explanation *e, const kb_contrast *c, const kb_outcome *shown) {
    int count = 0;
    for (int i = 0; i < c->count; i++) {
        const kb_outcome *other = &c->deals[i].after[KB_PLAYED];
        count += e->finding_count
                     ? kb_finding_holds(e->findings, other) == kb_finding_holds(e->findings, shown)
                     : other->result.of[KB_GOAL_WIN] == shown->result.of[KB_GOAL_WIN];
    }
    return (float)count / (float)c->count;
}

static bool keep_deal(kb_explanation *e, const kb_contrast *c, kb_goal goal, kb_error *error) {
    const kb_contrast_deal *deal = typical_deal(e, c, goal);
    const kb_record *seen = &c->view->seen;
    for (int i = 0; i < 2; i++)
        keep_line(e, c->view, &deal->after[i], &e->lines[i]);
    e->share = share_like(e, c, &deal->after[KB_PLAYED]);
    e->solved = deal->after[KB_PLAYED].solved && deal->after[KB_BETTER].solved;
    bool ok = kb_record_begin(&e->deal, &deal->setup, error);
    for (int i = 0; ok && i < seen->count - kb_record_ends_in_step(seen); i++)
        ok = kb_record_play(&e->deal, seen->moves[i], &(kb_style){0}, error);
    return ok;
}

// Returns whether more deals could tell more.
static bool play_deals(kb_contrast *c, int deals, int64_t nodes) {
    if (c->players.exact) {
        kb_contrast_play(c, 1, nodes);
        if (!c->deals[0].after[KB_PLAYED].solved || !c->deals[0].after[KB_BETTER].solved)
            kb_contrast_play(c, FEW_DEALS, nodes / 2);
        return false;
    }
    kb_contrast_play(c, deals, nodes);
    return true;
}

static bool explain(kb_verdict *v, kb_contrast *c, const kb_explain_ask *ask, kb_error *error) {
    kb_explanation *e = v->explanation = calloc(1, sizeof *e);
    if (!e)
        return kb_no_memory(error);
    kb_goal goal = v->costs_points ? KB_GOAL_POINTS : KB_GOAL_WIN;
    e->mistake = mistake_of(v, c->view->seen.setup.game);
    e->fact = v->fault.kind ? v->fault : proved_fact(v);
    e->exact = c->players.exact;
    bool open = play_deals(c, ask->deals, ask->limits.iterations);
    e->finding_count = kb_find_differences(c, goal, e->findings);
    if (!e->finding_count && open) {
        kb_contrast_play(c, kb_min(MORE_DEALS * ask->deals, KB_MAX_CONTRAST_DEALS),
                         ask->limits.iterations);
        e->finding_count = kb_find_differences(c, goal, e->findings);
    }
    e->deals = c->count;
    return keep_deal(e, c, goal, error);
}

bool kb_explain(kb_verdict *verdict, const kb_view *view, kb_bot *expert, const kb_explain_ask *ask,
                kb_error *error) {
    kb_contrast *c = kb_contrast_open(view, verdict->move, verdict->best, expert, &ask->limits,
                                      ask->seed, error);
    bool ok = c && (!verdict->mark || explain(verdict, c, ask, error));
    if (ok && !verdict->mark)
        kb_contrast_play(c, c->players.exact ? 1 : FEW_DEALS, ask->limits.iterations);
    if (ok && view->seen.setup.game->rules->has_stakes)
        fill_points(verdict, c);
    kb_contrast_close(c);
    return ok;
}

void kb_explanation_free(kb_explanation *explanation) {
    if (explanation)
        kb_record_free(&explanation->deal);
    free(explanation);
}
