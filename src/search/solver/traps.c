#include "search/solver/traps.h"

#include "search/solver/best_response.h"

#define TRIALS 48       // of each move
#define OWN_TRIES 8     // at a move that keeps the value
#define PLY_CREDIT 1e-3 // for each move that the game lasts, since people err where no playout does
#define TRAP_NODES 24000     // for each hand-written player, over all the moves
#define MOST_TRAP_NODES 3000 // and for one move

typedef struct {
    kb_solver *solver;
    const kb_game *game;
    int seat;
    kb_value value;
} trap_search;

// Plays on by the game's playout until the value changes. Returns the gain, or -1 if time is up.
static double trial(const trap_search *s, kb_state state, kb_rng rng) {
    const kb_rules *rules = s->game->rules;
    double credit = 0;
    for (int tries = 0; rules->turn(&state) != KB_NOBODY && tries < OWN_TRIES;) {
        kb_state next = state;
        if (tries == 0)
            s->game->heuristics->playout(&next, &rng, 1);
        else
            rules->playout(&next, &rng, 1);
        kb_value value = kb_solve(s->solver, &next, s->seat);
        if (value == KB_UNKNOWN)
            return -1;
        if (value > s->value)
            return value - s->value;
        tries = value < s->value ? tries + 1 : 0;
        if (tries == 0) {
            state = next;
            credit += PLY_CREDIT;
        }
    }
    return credit;
}

// What can be gained after a move from each of the game's hand-written players, added up.
static int traps(const trap_search *s, const kb_state *after, int nodes) {
    int gain = 0;
    for (const kb_policy *policy = s->game->heuristics->policies; policy->name; policy++)
        gain += kb_max(kb_best_response(s->game, after, s->seat, policy, nodes) - s->value, 0);
    return gain;
}

static int highest(const double *gains, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = gains[i] > gains[best] ? i : best;
    return best;
}

int kb_best_trap(kb_solver *solver, const kb_question *question, kb_value value) {
    const kb_record *seen = &question->view->seen;
    const kb_rules *rules = seen->setup.game->rules;
    trap_search s = {solver, seen->setup.game, question->view->seat, value};
    int count = question->count, nodes = kb_min(TRAP_NODES / count, MOST_TRAP_NODES);
    double gains[KB_MAX_MOVES] = {0};
    if (count == 1)
        return 0;
    for (int i = 0; i < count && !kb_out_of_time(&question->limits); i++) {
        kb_state after = seen->state;
        rules->apply(&after, question->moves[i]);
        gains[i] = TRIALS * traps(&s, &after, nodes);
    }
    for (int round = 0; round < TRIALS; round++) {
        kb_rng shared = kb_rng_from(kb_rng_next(question->rng));
        int best = highest(gains, count); // of whole rounds
        for (int i = 0; i < count; i++) {
            kb_state after = seen->state;
            rules->apply(&after, question->moves[i]);
            double gain = trial(&s, after, shared);
            if (gain < 0)
                return best;
            gains[i] += gain;
        }
    }
    return highest(gains, count);
}
