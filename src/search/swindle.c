#include "search/swindle.h"

#include "game/heuristics.h"

#define TRIALS 48       // of each move
#define OWN_TRIES 8     // at a move that keeps the value
#define PLY_CREDIT 1e-3 // for each move that the game lasts, since people err where no playout does

typedef struct {
    kb_solver *solver;
    const kb_game *game;
    int seat;
    kb_value value;
} swindle;

// Plays on by the game's playout until the value changes. Returns the gain, or -1 if time is up.
static double trial(const swindle *s, kb_state state, kb_rng rng) {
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

int kb_best_swindle(kb_solver *solver, const kb_game *game, const kb_state *state,
                    const kb_move *moves, int count, kb_value value, kb_rng *rng) {
    swindle s = {solver, game, game->rules->turn(state), value};
    double gains[KB_MAX_MOVES] = {0};
    int best = 0;
    for (int round = 0; round < TRIALS && count > 1; round++) {
        kb_rng shared = kb_rng_from(kb_rng_next(rng));
        for (int i = 0; i < count; i++) {
            kb_state after = *state;
            game->rules->apply(&after, moves[i]);
            double gain = trial(&s, after, shared);
            if (gain < 0)
                return best;
            gains[i] += gain;
        }
        for (int i = count - 1; i >= 0; i--)
            best = gains[i] >= gains[best] ? i : best;
    }
    return best;
}
