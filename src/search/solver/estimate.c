#include "search/solver/estimate.h"

#include "search/solver/alphabeta.h"

#define GROWTH 4 // a round is begun only if the effort allows this many times the nodes so far

// Scores each move, the one at `*best` first. False if the search gave up.
static bool search_round(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                         int depth, bool best_only, int *scores, int *best) {
    int first = *best;
    bool guessed = false;
    for (int i = 0; i < count; i++) {
        int index = kb_hinted_index(i, first);
        // A move that comes earlier in the list takes over on a tie.
        int alpha = best_only && i > 0 ? scores[*best] - (index < *best) : -KB_SURE;
        alpha = kb_max(-KB_SURE, kb_min(alpha, KB_SURE - 1));
        int score = kb_alphabeta_move(solver, state, moves[index], alpha, KB_SURE, depth);
        if (solver->stopped)
            return false;
        scores[index] = kb_max(-KB_SURE, kb_min(score, KB_SURE));
        guessed |= solver->guessed;
        if (scores[index] > scores[*best] - (index < *best))
            *best = index;
    }
    solver->guessed = guessed;
    return true;
}

bool kb_estimate_moves(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                       int64_t effort, bool best_only, float *scores) {
    int64_t start = solver->nodes;
    int found[KB_MAX_MOVES];
    int best = 0;
    int depth = 0;
    kb_alphabeta_side(solver, state, solver->rules->turn(state));
    kb_alphabeta_allow(solver, INT64_MAX);
    while (search_round(solver, state, moves, count, depth, best_only, found, &best)) {
        for (int i = 0; i < count; i++)
            scores[i] = (float)(found[i] + KB_SURE) / (2 * KB_SURE);
        int64_t spent = solver->nodes - start;
        if (++depth == KB_ENDLESS || !solver->guessed || spent > effort / GROWTH)
            break;
        kb_alphabeta_allow(solver, effort - spent);
    }
    return depth > 0;
}
