#include "search/solver/proof.h"

#include "interface/heuristics.h"

void kb_prove_by_sight(const kb_view *view, const kb_move *moves, int count, kb_value *values) {
    const kb_heuristics *heuristics = view->seen.setup.game->heuristics;
    const kb_state *state = &view->seen.state;
    kb_move sure[KB_MAX_MOVES];
    int found = heuristics->sure_wins ? heuristics->sure_wins(state, sure) : 0;
    for (int i = 0; i < count; i++) {
        values[i] = found > 0 && kb_find_move(sure, found, moves[i]) >= 0 ? KB_WIN : KB_UNKNOWN;
        if (values[i] != KB_WIN && heuristics->sure_loss && heuristics->sure_loss(state, moves[i]))
            values[i] = KB_LOSS;
    }
}

// It would let a later player answer a move that is made in secret.
bool kb_solver_applies(const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    bool secret = !setup->options.open && setup->game->hidden && setup->game->hidden->secret;
    return !secret && !kb_bidding(setup->game->rules, &view->seen.state);
}

void kb_prove_by_solver(kb_solver *solver, const kb_view *view, const kb_move *moves, int count,
                        bool first_win, kb_value *values) {
    const kb_record *seen = &view->seen;
    bool two_sides = kb_solvable(&seen->setup, &seen->state, &(kb_error){0});
    kb_value solved[KB_MAX_MOVES];
    kb_solve_moves(solver, &seen->state, moves, count, first_win, solved);
    for (int i = 0; i < count; i++)
        if (values[i] == KB_UNKNOWN)
            values[i] = kb_sure_value(solved[i], two_sides);
}
