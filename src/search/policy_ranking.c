#include "search/policy_ranking.h"

kb_position kb_position_of(const kb_view *view, kb_goal goal) {
    const kb_record *seen = &view->seen;
    kb_setup start = kb_record_start(seen);
    kb_position position = {.goal = goal, .open = start.game->hidden && kb_view_is_exact(view)};
    start.game->rules->begin(&start, &position.state);
    for (int i = 0; i < seen->count; i++)
        kb_position_apply(start.game, &position, seen->moves[i]);
    return position;
}

void kb_advice_by_policy(kb_evaluator *evaluator, const kb_position *position, kb_advice *advice,
                         kb_policy_score *scores) {
    kb_move moves[KB_MAX_MOVES] = {0};
    kb_policy_score listed[KB_MAX_MOVES];
    double advantages[KB_MAX_MOVES];
    int count = advice->count;
    for (int i = 0; i < count; i++)
        moves[i] = advice->moves[i].move;
    int best = kb_evaluate_policy(evaluator, position, moves, count, listed);
    for (int i = 0; i < count; i++) {
        advantages[i] = listed[i].advantage;
        advice->moves[i].win = kb_policy_win(&listed[i], &listed[best]);
    }
    kb_advice_sort(advice, advantages);
    for (int i = 0; i < count; i++)
        scores[i] = listed[kb_find_move(moves, count, advice->moves[i].move)];
}
