#include "coach/move_proof.h"

#define MOST_TABLE_BYTES 0x1p25
#define BYTES_A_NODE 256  // of the transposition table, so a small budget gets a small one
#define BEST_SHARE 0.6    // of the nodes, to find the best value
#define OTHER_NODES 50000 // for the moves that nobody asked about
#define LINE_NODES 200000

static void add_budget(kb_solver *solver, const kb_limits *limits, int64_t nodes) {
    kb_limits more = *limits;
    more.iterations = kb_solver_nodes(solver) + (nodes > 0 ? nodes : 1);
    kb_solver_extend(solver, &more);
}

static void find_best(kb_move_proof *proof, int preferred) {
    int best = preferred;
    for (int i = 0; i < proof->count && proof->values[best] != KB_WIN; i++)
        if (proof->values[i] == KB_WIN || proof->values[i] > proof->values[best])
            best = i;
    proof->best = proof->values[best];
    proof->choice = proof->moves[best];
}

// The line starts with the choice, so that the two never disagree.
static void find_line(kb_solver *solver, const kb_view *view, kb_move_proof *proof) {
    kb_state state = view->seen.state;
    kb_move rest[KB_MAX_LINE];
    view->seen.setup.game->rules->apply(&state, proof->line[0] = proof->choice);
    proof->length = kb_min(1 + kb_solve_line(solver, &state, rest), KB_MAX_LINE);
    memcpy(proof->line + 1, rest, (size_t)(proof->length - 1) * sizeof *rest);
}

static kb_solver *begin_solver(const kb_view *view, const kb_limits *limits, kb_error *error) {
    double bytes = fmin((double)limits->iterations * BYTES_A_NODE, MOST_TABLE_BYTES);
    kb_solver *solver = kb_solver_open(&view->seen.setup, (size_t)bytes, error);
    if (solver)
        kb_solver_begin(solver, limits);
    return solver;
}

static bool solve(const kb_view *view, int asked, const kb_limits *limits, bool with_line,
                  kb_move_proof *proof, kb_error *error) {
    kb_solver *solver = begin_solver(view, limits, error);
    if (!solver)
        return false;
    add_budget(solver, limits, (int64_t)((double)limits->iterations * BEST_SHARE));
    kb_prove_by_solver(solver, view, proof->moves, proof->count, true, proof->values);
    add_budget(solver, limits, limits->iterations - kb_solver_nodes(solver));
    kb_prove_by_solver(solver, view, &proof->moves[asked], 1, false, &proof->values[asked]);
    add_budget(solver, limits, limits->iterations < OTHER_NODES ? limits->iterations : OTHER_NODES);
    kb_prove_by_solver(solver, view, proof->moves, proof->count, false, proof->values);
    find_best(proof, asked);
    if (with_line && proof->solvable && proof->best != KB_UNKNOWN) {
        add_budget(solver, limits, kb_solver_nodes(solver) + LINE_NODES);
        if (proof->values[asked] != proof->best)
            proof->choice = proof->moves[kb_solve_best(solver, &view->seen.state, proof->moves,
                                                       proof->count, proof->values)];
        find_line(solver, view, proof);
    }
    kb_solver_close(solver);
    return true;
}

bool kb_prove_moves(const kb_view *view, kb_move move, const kb_limits *limits, bool with_line,
                    kb_move_proof *proof, kb_error *error) {
    const kb_record *seen = &view->seen;
    const kb_game *game = seen->setup.game;
    *proof = (kb_move_proof){0};
    proof->count = game->rules->moves(&seen->state, proof->moves);
    int asked = kb_find_move(proof->moves, proof->count, move);
    if (asked < 0) // the list is cut, and left it out
        proof->moves[asked = proof->count - 1] = move;

    kb_prove_by_sight(view, proof->moves, proof->count, proof->values);
    find_best(proof, asked);
    if (!kb_solver_applies(view) || !kb_view_is_exact(view))
        return true;
    proof->solvable = kb_solvable(&seen->setup, &seen->state, &(kb_error){0});
    return solve(view, asked, limits, with_line, proof, error);
}

bool kb_move_proof_choose(kb_move_proof *proof, const kb_view *view, kb_move move,
                          const kb_limits *limits, kb_error *error) {
    if (!proof->length || move == proof->choice)
        return true;
    proof->length = 0;
    if (kb_move_proof_value(proof, move) != proof->best)
        return true;
    kb_solver *solver = begin_solver(view, limits, error);
    if (!solver)
        return false;
    add_budget(solver, limits, limits->iterations + LINE_NODES);
    proof->choice = move;
    find_line(solver, view, proof);
    kb_solver_close(solver);
    return true;
}
