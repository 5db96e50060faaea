#include "search/expert/plan.h"

#include "search/expert/paired_sums.h"

#define ROLLOUTS_A_SECOND 15000.0 // roughly, to size a search that is limited by time
#define SHORT_SEARCH 300.0        // rollouts
#define MOST_LEAF_NODES 100000.0
#define MOST_PROPOSALS 64.0

// In rollouts.
static double budget_of(const kb_limits *limits) {
    double by_time = fmax(limits->deadline - kb_now(), 0) * ROLLOUTS_A_SECOND * limits->threads;
    return limits->iterations ? (double)limits->iterations : by_time;
}

static int count_within(const kb_rollout_task *task, double margin) {
    int count = 1;
    while (count < kb_min(task->count, KB_MAX_CANDIDATES) &&
           task->scores[count].advantage >= task->scores[0].advantage - margin)
        count++;
    return count;
}

static kb_horizon stretch(kb_horizon horizon, double factor) {
    horizon.first = (int)lround(horizon.first * factor);
    horizon.step = kb_max((int)lround(horizon.step * factor), 1);
    return horizon;
}

kb_rollout_plan kb_plan_rollouts(const kb_rollout_task *task, const kb_question *question) {
    const kb_record *seen = &question->view->seen;
    const kb_position *present = &task->belief->position;
    const kb_heuristics *heuristics = seen->setup.game->heuristics;
    const kb_tuning *tuning = &task->expert->tuning;
    double budget = budget_of(&question->limits), size = budget / SHORT_SEARCH;
    kb_horizon horizon = heuristics->horizon && !task->in_sight
                             ? heuristics->horizon(&present->state)
                             : KB_FAR_HORIZON;
    // Near the end, where rollouts go all the way, the policy's errors are twice as large.
    bool late = horizon.first == KB_FAR_HORIZON.first;
    bool all = question->compare || task->in_sight || task->risks;
    double margin = tuning->margin * (1 + late + tuning->widening * log10(fmax(size, 1)));
    // More time is shared evenly between more deals and truer ones. But where cards are drawn, a
    // deal's weight turns on when each came, and more proposals gain nothing.
    bool drawing = seen->trace.stock != 0;
    kb_rollout_plan plan = {
        .candidates = count_within(task, all ? INFINITY : margin),
        .proposals = (int)lround(
            fmin(tuning->proposals * sqrt(drawing ? fmin(size, 1) : size), MOST_PROPOSALS)),
        .branches = late && !task->in_sight && !drawing && budget >= tuning->branch_from,
        .rollout.unit =
            present->goal == KB_GOAL_POINTS
                ? kb_points_unit(seen->setup.game, &present->state, question->view->seat)
                : 1,
        .rollout.keep_to_wins = task->in_sight,
        // More rollouts can bear the noise of looking further.
        .rollout.horizon = stretch(horizon, tuning->horizon * pow(fmax(size, 1), 0.25)),
    };
    if (heuristics->is_endgame)
        plan.rollout.leaf_nodes = (int64_t)fmin(tuning->leaf_nodes * budget, MOST_LEAF_NODES);
    return plan;
}
