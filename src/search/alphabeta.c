#include "search/alphabeta.h"

#include "game/heuristics.h"
#include <stdlib.h>

enum {
    CHECK_EVERY = 128,  // nodes between looks at the clock
    PLAYOUT_PLIES = 400, // before a cut-off position is evaluated
    PLAYOUT_NODES = 16, // what that counts for
};

// A position on the line being searched. Its state is solver->states[ply].
typedef struct {
    int turn, ply, depth;
    int alpha, beta;
    kb_move *moves; // the free part of the move stack
} node;

kb_solver *kb_solver_open(const kb_setup *setup, size_t memory, kb_error *error) {
    kb_solver *solver = malloc(sizeof *solver);
    if (solver) // the stacks stay untouched until they are needed
        memset(solver, 0, offsetof(kb_solver, states));
    if (!solver || !kb_transpositions_open(&solver->table, memory)) {
        free(solver);
        (void)kb_no_memory(error);
        return NULL;
    }
    solver->game = setup->game;
    solver->rules = setup->game->rules;
    solver->seats = setup->options.seats;
    if (setup->game->solving)
        solver->solving = *setup->game->solving;
    return solver;
}

void kb_solver_close(kb_solver *solver) {
    if (solver)
        kb_transpositions_close(&solver->table);
    free(solver);
}

void kb_solver_begin(kb_solver *solver, const kb_limits *limits) {
    solver->limits = *limits;
    solver->nodes = 0;
    solver->spent = false;
    solver->side = 0;
    solver->playouts = NULL;
}

int64_t kb_solver_nodes(const kb_solver *solver) {
    return solver->nodes;
}

void kb_alphabeta_side(kb_solver *solver, const kb_state *state, int seat) {
    unsigned side = kb_side(solver->rules, state, seat);
    if (side != solver->side)
        kb_transpositions_clear(&solver->table);
    solver->side = side;
}

void kb_alphabeta_allow(kb_solver *solver, int64_t nodes) {
    solver->allowed = nodes < INT64_MAX - solver->nodes ? solver->nodes + nodes : INT64_MAX;
    solver->next_check = solver->nodes;
    solver->stopped = false;
}

static bool must_stop(kb_solver *solver) {
    int64_t budget = solver->limits.iterations > 0 ? solver->limits.iterations : INT64_MAX;
    int64_t end = solver->allowed < budget ? solver->allowed : budget;
    solver->spent |= solver->nodes >= budget || kb_out_of_time(&solver->limits);
    solver->stopped = solver->spent || solver->nodes >= end;
    if (!solver->stopped)
        solver->next_check = end - solver->nodes < CHECK_EVERY ? end : solver->nodes + CHECK_EVERY;
    return solver->stopped;
}

static bool on_side(const kb_solver *solver, int seat) {
    return solver->side >> seat & 1;
}

// Turns a score for the solver's side into one for `seat`.
static int score_for(const kb_solver *solver, int seat, int score) {
    return on_side(solver, seat) ? score : -score;
}

static float final_share(const kb_solver *solver, const kb_state *state) {
    kb_result result;
    solver->rules->result(state, &result);
    return result.score[kb_lowest(solver->side)];
}

// The side's score at the horizon.
static int guess(kb_solver *solver, kb_state *state) {
    const kb_heuristics *heuristics = solver->game->heuristics;
    float shares[KB_MAX_SEATS];
    float *share = &shares[kb_lowest(solver->side)];
    solver->guessed = true;
    solver->nodes += solver->playouts ? PLAYOUT_NODES : 0;
    if (solver->playouts && heuristics->playout(state, solver->playouts, PLAYOUT_PLIES) == KB_NOBODY)
        *share = final_share(solver, state);
    else
        heuristics->evaluate(state, shares);
    return (int)((2 * *share - 1) * (KB_SURE - 1));
}

// Moves the ply from which a win or a loss is counted. The table counts from the position itself.
static int recount(int score, int plies) {
    if (score > KB_SURE)
        return score + plies;
    return score < -KB_SURE ? score - plies : score;
}

// Whether the window or the game's bounds give the score without a search.
KB_INLINE bool bounded(const kb_solver *solver, const node *at, int *score) {
    int high = KB_MATE - at->ply - 1;
    int low = -high;
    if (solver->solving.bounds) {
        kb_bounds bounds = solver->solving.bounds(&solver->states[at->ply]);
        low = bounds.low == KB_LOSS ? low : bounds.low * KB_SURE;
        high = bounds.high == KB_WIN ? high : bounds.high * KB_SURE;
    }
    *score = low >= at->beta ? low : high;
    return low >= at->beta || high <= at->alpha || low == high;
}

// Whether the entry does.
KB_INLINE bool recalled(kb_solver *solver, const node *at, const kb_transposition *entry,
                        int *score) {
    int low = recount(entry->low, -at->ply);
    int high = recount(entry->high, -at->ply);
    bool has_low = entry->low_depth >= at->depth;
    bool has_high = entry->high_depth >= at->depth;
    if (has_low && low >= at->beta) {
        *score = low;
        solver->guessed = entry->low_depth != KB_ENDLESS;
    } else if (has_high && (high <= at->alpha || (has_low && low == high))) {
        *score = high;
        solver->guessed = entry->high_depth != KB_ENDLESS ||
                          (high > at->alpha && entry->low_depth != KB_ENDLESS);
    } else {
        return false;
    }
    return true;
}

static void remember(kb_solver *solver, const node *at, kb_key key, int score, int move,
                     int64_t work) {
    kb_transposition *entry = kb_transpositions_place(&solver->table, key);
    // A search that ran out of plies was not endless after all.
    int depth = solver->guessed ? at->depth % KB_ENDLESS : KB_ENDLESS;
    if (score > at->alpha) {
        entry->low = (int16_t)recount(score, at->ply);
        entry->low_depth = (uint8_t)depth;
        entry->move = (uint8_t)kb_min(move, UINT8_MAX);
    }
    if (score < at->beta) {
        entry->high = (int16_t)recount(score, at->ply);
        entry->high_depth = (uint8_t)depth;
    }
    entry->work = (uint8_t)kb_max(entry->work, kb_highest((uint64_t)work | 1));
}

static int search(kb_solver *solver, const node *at);

// The score of the position at `next` for `seat`, whose window `next` holds.
KB_INLINE int enter(kb_solver *solver, node next, int seat) {
    const kb_state *state = &solver->states[next.ply];
    solver->guessed = false;
    if (next.turn == KB_NOBODY) {
        int value = (int)(2 * final_share(solver, state)) - 1;
        return score_for(solver, seat, value * (KB_MATE - next.ply));
    }
    if (solver->solving.safe && solver->solving.safe(state) & solver->side)
        return score_for(solver, seat, KB_MATE - next.ply);
    if (on_side(solver, next.turn) == on_side(solver, seat))
        return search(solver, &next);
    int alpha = next.alpha;
    next.alpha = -next.beta;
    next.beta = -alpha;
    return -search(solver, &next);
}

// Tries the moves, the one at `*best_move` first, and leaves there the index of the best.
KB_INLINE int try_moves(kb_solver *solver, const node *at, int *best_move) {
    const kb_state *state = &solver->states[at->ply];
    kb_state *after = &solver->states[at->ply + 1];
    bool value_only = at->alpha >= -KB_SURE && at->beta <= KB_SURE;
    int count = solver->solving.moves ? solver->solving.moves(state, value_only, at->moves)
                                      : solver->rules->moves(state, at->moves);
    int first = *best_move < count ? *best_move : 0;
    node next = {.ply = at->ply + 1, .beta = at->beta, .moves = at->moves + count};
    next.depth = at->depth - (at->depth != KB_ENDLESS && count > 1); // forced moves are free

    // The moves that were left out may resist for longer, so a loss is given no distance.
    int best = value_only ? -KB_SURE : -KB_MATE;
    bool guessed = false;
    for (int i = 0; i < count; i++) {
        int index = i == 0 ? first : i - (i <= first);
        kb_state_copy(solver->rules, after, state);
        next.turn = solver->rules->apply(after, at->moves[index]);
        next.alpha = kb_max(at->alpha, best);
        int score = enter(solver, next, at->turn);
        if (score > best) {
            best = score;
            *best_move = index;
        }
        if (score >= at->beta || solver->stopped)
            return score; // it rests on this move alone
        guessed |= solver->guessed;
    }
    solver->guessed = guessed;
    return best;
}

static int search(kb_solver *solver, const node *at) {
    if (solver->nodes >= solver->next_check && must_stop(solver))
        return 0;
    int64_t before = solver->nodes++;
    kb_state *state = &solver->states[at->ply];
    int score;
    if (bounded(solver, at, &score))
        return score;
    if (at->depth == 0 || at->ply == KB_MAX_PLY ||
        at->moves - solver->moves > KB_MOVE_STACK - KB_MAX_MOVES)
        return score_for(solver, at->turn, guess(solver, state));

    kb_key key;
    int move = 0;
    bool keyed = solver->solving.key && solver->solving.key(state, &key);
    if (keyed) {
        const kb_transposition *entry = kb_bucket_find(kb_bucket_of(&solver->table, key), key);
        if (entry && recalled(solver, at, entry, &score))
            return score;
        move = entry ? entry->move : 0;
    }
    score = try_moves(solver, at, &move);
    if (keyed && !solver->stopped)
        remember(solver, at, key, score, move, solver->nodes - before);
    return score;
}

int kb_alphabeta(kb_solver *solver, const kb_state *state, int seat, int alpha, int beta,
                 int depth) {
    kb_state_copy(solver->rules, &solver->states[0], state);
    node root = {solver->rules->turn(state), 0, depth, alpha, beta, solver->moves};
    return enter(solver, root, seat);
}

int kb_alphabeta_move(kb_solver *solver, const kb_state *state, kb_move move, int alpha, int beta,
                      int depth) {
    kb_state after;
    kb_state_copy(solver->rules, &after, state);
    solver->rules->apply(&after, move);
    return kb_alphabeta(solver, &after, solver->rules->turn(state), alpha, beta, depth);
}
