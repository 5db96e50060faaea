#include "coach/trial.h"

#include "interface/heuristics.h"
#include "search/belief/style.h"

#define NEAR_PLIES 12 // an endgame that starts later says little of the first move

typedef struct {
    const kb_trial_players *players;
    const kb_game *game;
    kb_position position;
    kb_trial *trial;
    int seat; // the first to move, for whom the solver keeps its table
    bool solving;
} run;

static kb_move natural_move(const run *r) {
    const kb_heuristics *heuristics = r->game->heuristics;
    const kb_state *state = &r->position.state;
    kb_rng rng = kb_rng_from(r->players->salt + (uint64_t)r->trial->length);
    kb_move moves[KB_MAX_MOVES];
    int count = heuristics->sure_wins ? heuristics->sure_wins(state, moves) : 0;
    if (!r->players->evaluator)
        return count ? moves[0] : heuristics->policies[0].choose(state, &rng);
    if (!count) {
        count = r->game->rules->moves(state, moves);
        count = heuristics->plausible ? heuristics->plausible(state, moves, count) : count;
    }
    return kb_style_choose(r->players->evaluator, &r->position, KB_SOUND, moves, count,
                           r->players->salt);
}

// Half of the nodes that are left, so that a hard position leaves some for the easier ones after
// it.
static kb_value value_of(const run *r, const kb_state *state) {
    kb_solver *solver = r->players->solver;
    int64_t nodes = (r->players->limits.iterations - kb_solver_nodes(solver)) / 2;
    return nodes > 0 ? kb_solve_within(solver, state, r->seat, nodes) : KB_UNKNOWN;
}

static bool keeps_value(const run *r, kb_move move, kb_value value) {
    kb_state after = r->position.state;
    r->game->rules->apply(&after, move);
    return value_of(r, &after) == value;
}

// The natural move stands unless it gives something away. The solver's own line would drag a lost
// game out with moves that nobody makes.
static kb_move mend(const run *r, kb_move move) {
    const kb_rules *rules = r->game->rules;
    const kb_state *state = &r->position.state;
    kb_value value = value_of(r, state);
    bool ours = kb_side(rules, state, r->seat) >> rules->turn(state) & 1;
    if (value == (ours ? KB_LOSS : KB_WIN) || (value != KB_UNKNOWN && keeps_value(r, move, value)))
        return move;
    kb_move moves[KB_MAX_MOVES];
    for (int i = value == KB_UNKNOWN ? 0 : rules->moves(state, moves); i-- > 0;)
        if (moves[i] != move && keeps_value(r, moves[i], value))
            return moves[i];
    r->trial->solved = false;
    return move;
}

static bool can_solve(const run *r) {
    const kb_heuristics *heuristics = r->game->heuristics;
    const kb_state *state = &r->position.state;
    if (!r->players->solver || r->trial->length > NEAR_PLIES)
        return false;
    return r->players->exact ? kb_solvable(r->players->setup, state, &(kb_error){0})
                             : heuristics->is_endgame && heuristics->is_endgame(state);
}

static int play(run *r, kb_move move) {
    if (r->trial->length < KB_MAX_TRIAL)
        r->trial->moves[r->trial->length++] = move;
    return kb_position_apply(r->game, &r->position, move);
}

// In a game without cards a line should win as soon as it can, and `rules` would dawdle.
static int play_solved(run *r, int turn) {
    kb_move line[KB_MAX_LINE];
    int length = kb_solve_line(r->players->solver, &r->position.state, line);
    for (int i = 0; i < length; i++)
        turn = play(r, line[i]);
    return turn;
}

void kb_play_trial(const kb_trial_players *players, const kb_position *start, kb_move first,
                   kb_trial *trial) {
    const kb_game *game = players->setup->game;
    run r = {.players = players, .game = game, .position = *start, .trial = trial};
    r.seat = game->rules->turn(&start->state);
    trial->length = 0;
    trial->solved = players->exact;
    if (players->solver)
        kb_solver_begin(players->solver, &players->limits);
    int turn = first == KB_UNSEEN_MOVE ? r.seat : play(&r, first);
    if (!game->cards && can_solve(&r))
        turn = play_solved(&r, turn);
    while (turn != KB_NOBODY) {
        r.solving = r.solving || can_solve(&r);
        trial->solved &= r.solving;
        kb_move move = natural_move(&r);
        turn = play(&r, r.solving ? mend(&r, move) : move);
    }
    trial->end = r.position.state;
}
