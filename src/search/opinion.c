#include "search/opinion.h"

kb_position kb_position_of(const kb_view *view, kb_goal goal) {
    const kb_record *seen = &view->seen;
    kb_setup start = kb_record_start(seen);
    kb_position position = {.goal = goal, .open = start.game->hidden && kb_view_is_exact(view)};
    start.game->rules->begin(&start, &position.state);
    for (int i = 0; i < seen->count; i++)
        kb_position_apply(start.game, &position, seen->moves[i]);
    return position;
}

void kb_advice_by_policy(kb_judge *judge, const kb_position *position, kb_advice *advice,
                         kb_opinion *opinions) {
    kb_move moves[KB_MAX_MOVES] = {0};
    kb_opinion listed[KB_MAX_MOVES];
    double merits[KB_MAX_MOVES];
    int count = advice->count;
    for (int i = 0; i < count; i++)
        moves[i] = advice->moves[i].move;
    int best = kb_judge_policy(judge, position, moves, count, listed);
    for (int i = 0; i < count; i++) {
        merits[i] = listed[i].merit;
        advice->moves[i].win = kb_opinion_win(&listed[i], &listed[best]);
    }
    kb_advice_sort(advice, merits);
    for (int i = 0; i < count; i++)
        opinions[i] = listed[kb_find_move(moves, count, advice->moves[i].move)];
}
