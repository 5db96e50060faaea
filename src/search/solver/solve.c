#include "search/solver/solve.h"

#include "interface/hidden.h"
#include "search/solver/alphabeta.h"

// Efforts, in nodes.
enum {
    FIRST_EFFORT = 2000, // for each move in the first round
    EFFORT_GROWTH = 3,   // from one round to the next
    LINE_EFFORT = 20000, // to find how soon each move of a line wins, on top of a share of
    LINE_SHARE = 128,    // one in this many of the nodes that the values took
};

static int sides_left(const kb_setup *setup, const kb_state *state) {
    const kb_solving *solving = setup->game->solving;
    uint64_t seats = kb_bit(setup->options.seats) - 1;
    if (solving && solving->safe)
        seats &= ~(uint64_t)solving->safe(state);
    int sides = 0;
    for (; seats; sides++)
        seats &= ~(uint64_t)kb_side(setup->game->rules, state, kb_lowest(seats));
    return sides;
}

bool kb_solvable(const kb_setup *setup, const kb_state *state, kb_error *error) {
    if (setup->game->rules->turn(state) == KB_NOBODY)
        return kb_refuse(error, "the game is over");
    if (kb_bidding(setup->game->rules, state))
        return kb_refuse(error, "a position can be solved only once the bidding is over");
    if (!kb_check_facts(setup->game, state, error))
        return false;
    int sides = sides_left(setup, state);
    return sides <= 2 ||
           kb_refuse(error, "exact values need two sides, and this position has %d", sides);
}

// Asks whether it is a win, and then whether it is at least a draw.
static kb_value value_of(kb_solver *solver, const kb_state *state, int seat) {
    for (int alpha = 0; alpha >= -1; alpha--) {
        int score = kb_alphabeta(solver, state, seat, alpha, alpha + 1, KB_ENDLESS);
        if (solver->stopped || solver->guessed)
            return KB_UNKNOWN;
        if (score > alpha)
            return alpha == 0 ? KB_WIN : KB_DRAW;
        if (score < 0)
            break;
    }
    return KB_LOSS;
}

kb_value kb_solve(kb_solver *solver, const kb_state *state, int seat) {
    if (solver->rules->turn(state) != KB_NOBODY && kb_bidding(solver->rules, state))
        return KB_UNKNOWN;
    kb_alphabeta_side(solver, state, seat);
    kb_alphabeta_allow(solver, INT64_MAX);
    return value_of(solver, state, seat);
}

kb_value kb_solve_within(kb_solver *solver, const kb_state *state, int seat, int64_t nodes) {
    kb_limits limits = solver->limits;
    limits.iterations = solver->nodes + nodes;
    kb_solver_extend(solver, &limits);
    return kb_solve(solver, state, seat);
}

static kb_value best_of(const kb_value *values, int count) {
    kb_value best = KB_LOSS;
    for (int i = 0; i < count && best != KB_WIN; i++)
        if (values[i] == KB_WIN || values[i] > best)
            best = values[i];
    return best;
}

// Gives each unknown move more effort in each round; the table keeps what a round has proved.
// Stops at a move worth `enough`.
static kb_value value_moves(kb_solver *solver, const kb_state *state, const kb_move *moves,
                            int count, kb_value enough, kb_value *values) {
    int seat = solver->rules->turn(state);
    bool again = true;
    for (int64_t effort = FIRST_EFFORT; again && !solver->spent; effort *= EFFORT_GROWTH) {
        again = false;
        for (int i = 0; i < count; i++) {
            if (values[i] != KB_UNKNOWN)
                continue;
            kb_state after = *state;
            solver->rules->apply(&after, moves[i]);
            kb_alphabeta_allow(solver, effort);
            values[i] = value_of(solver, &after, seat);
            if (values[i] != KB_UNKNOWN && values[i] == enough)
                return enough;
            again |= solver->stopped;
        }
    }
    return best_of(values, count);
}

static void set_unknown(kb_value *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = KB_UNKNOWN;
}

kb_value kb_solve_moves(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                        bool first_win, kb_value *values) {
    set_unknown(values, count);
    if (kb_bidding(solver->rules, state))
        return KB_UNKNOWN;
    kb_alphabeta_side(solver, state, solver->rules->turn(state));
    kb_value best =
        value_moves(solver, state, moves, count, first_win ? KB_WIN : KB_UNKNOWN, values);
    if (best >= KB_WIN || !kb_list_is_cut(solver->rules, count) ||
        kb_solve(solver, state, solver->rules->turn(state)) == best)
        return best;
    // A move that was left out may be better, so these must not pass for the position's value.
    return values[count - 1] = KB_UNKNOWN;
}

// Whether `move` is proved to score at least `score` or, if not `at_least`, at most that.
static bool proves(kb_solver *solver, const kb_state *state, kb_move move, bool at_least,
                   int score) {
    int alpha = at_least ? score - 1 : score;
    int found = kb_alphabeta_move(solver, state, move, alpha, alpha + 1, KB_ENDLESS);
    return !solver->stopped && !solver->guessed && (found > alpha) == at_least;
}

// Deepens until some move wins in time. `known` wins, but nobody knows how soon.
static int nearest_win(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                       const kb_value *values, int known) {
    for (int plies = 0; plies < KB_MAX_PLY && !solver->stopped; plies++)
        for (int i = 0; i < count; i++)
            if (values[i] >= KB_WIN && proves(solver, state, moves[i], true, KB_MATE - plies))
                return i;
    return known;
}

// Deepens until all moves but one are lost in time.
static int farthest_loss(kb_solver *solver, const kb_state *state, const kb_move *moves,
                         int count) {
    int best = 0;
    for (int plies = 0; plies < KB_MAX_PLY && best < count - 1; plies++) {
        int i = best;
        while (i < count && proves(solver, state, moves[i], false, plies - KB_MATE))
            i++;
        if (i == count || solver->stopped)
            break;
        best = i;
    }
    return best;
}

static int best_move(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                     const kb_value *values, kb_value value) {
    if (count == 1)
        return 0;
    if (value == KB_LOSS)
        return farthest_loss(solver, state, moves, count);
    int known = 0;
    while (values[known] != value)
        known++;
    return value == KB_WIN ? nearest_win(solver, state, moves, count, values, known) : known;
}

int kb_solve_best(kb_solver *solver, const kb_state *state, const kb_move *moves, int count,
                  const kb_value *values) {
    kb_alphabeta_side(solver, state, solver->rules->turn(state));
    kb_alphabeta_allow(solver, INT64_MAX);
    return best_move(solver, state, moves, count, values, best_of(values, count));
}

// Finds a move that keeps `value`, the mover's, and spends `effort` on the best such.
static bool continue_line(kb_solver *solver, const kb_state *state, kb_value value, int64_t effort,
                          kb_move *move) {
    kb_move moves[KB_MAX_MOVES];
    kb_value values[KB_MAX_MOVES] = {0};
    int count = solver->solving.moves ? solver->solving.moves(state, false, moves)
                                      : solver->rules->moves(state, moves);
    set_unknown(values, count);
    if (value != KB_LOSS && count > 1 &&
        value_moves(solver, state, moves, count, value, values) != value)
        return false;
    kb_alphabeta_allow(solver, effort);
    *move = moves[best_move(solver, state, moves, count, values, value)];
    return true;
}

int kb_solve_line(kb_solver *solver, const kb_state *state, kb_move *line) {
    kb_state now = *state;
    int turn = solver->rules->turn(&now);
    kb_value value = turn == KB_NOBODY ? KB_UNKNOWN : kb_solve(solver, &now, turn);
    int64_t effort = LINE_EFFORT + solver->nodes / LINE_SHARE;
    int count = 0;
    while (value != KB_UNKNOWN && turn != KB_NOBODY && count < KB_MAX_LINE) {
        kb_value movers = solver->side >> turn & 1 ? value : (kb_value)-value;
        if (!continue_line(solver, &now, movers, effort, &line[count]))
            break;
        turn = solver->rules->apply(&now, line[count++]);
    }
    return count;
}

const char *kb_value_name(kb_value value) {
    static const char *const names[] = {"loss", "draw", "win", "unknown"};
    return names[value - KB_LOSS];
}
