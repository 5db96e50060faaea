#include "search/solver/alphabeta.h"

#include "interface/heuristics.h"
#include <stdlib.h>

#define CHECK_EVERY 128 // nodes between looks at the clock
#define ANY_PATIENCE UINT8_MAX

// A position on the line being searched.
typedef struct {
    kb_state *state; // in solver->states
    int turn, ply, depth;
    int alpha, beta;
    int patience;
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
    solver->nodes = 0;
    solver->side = 0; // so that the next search clears the table
    kb_solver_extend(solver, limits);
}

void kb_solver_extend(kb_solver *solver, const kb_limits *limits) {
    solver->limits = *limits;
    solver->spent = false;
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

// The side's score at the horizon.
static int guess(kb_solver *solver, const kb_state *state) {
    float shares[KB_MAX_SEATS];
    solver->game->heuristics->evaluate(state, shares);
    solver->guessed = true;
    return (int)((2 * shares[kb_lowest(solver->side)] - 1) * (KB_SURE - 1));
}

// Moves the ply from which a win or a loss is counted. The table counts from the position itself.
static int recount(int score, int plies) {
    if (score > KB_SURE)
        return score + plies;
    return score < -KB_SURE ? score - plies : score;
}

// Whether the window or the game's bounds give the score without a search.
KB_INLINE bool bounded(kb_solver *solver, const node *at, int *score) {
    const kb_state *state = at->state;
    kb_bounds bounds = solver->solving.bounds ? solver->solving.bounds(state) : KB_NO_BOUNDS;
    if (bounds.idle >= at->patience)
        bounds = KB_NO_BOUNDS;
    int soonest = KB_MATE - at->ply - 1;
    int low = bounds.low == KB_LOSS ? -soonest : bounds.low * KB_SURE;
    int high = bounds.high == KB_WIN ? soonest : bounds.high * KB_SURE;
    *score = low >= at->beta ? low : high;
    solver->margin = at->patience - bounds.idle;
    return low >= at->beta || high <= at->alpha || low == high;
}

// Less patience only turns wins and losses into draws. So a claim to a win holds from the patience
// that its lines use up, and below that still promises a draw. Any other claim holds at all
// patience, unless a line of it ran out of patience: then it holds only up to what it had.
static kb_claim claim_of(const kb_solver *solver, const node *at, int score) {
    // A search that ran out of plies was not endless after all.
    int depth = solver->guessed ? at->depth % KB_ENDLESS : KB_ENDLESS;
    int patience = solver->margin > 0 ? ANY_PATIENCE : at->patience;
    if (score > 0)
        patience = at->patience + 1 - kb_max(solver->margin, 1);
    return (kb_claim){(int16_t)recount(score, at->ply), (uint8_t)depth, (uint8_t)patience};
}

// Whether the claim shows a score of at least `wanted` here.
KB_INLINE bool shows(kb_solver *solver, const node *at, kb_claim claim, int wanted, int *score) {
    int margin = claim.patience == ANY_PATIENCE ? at->patience : 0;
    *score = recount(claim.score, -at->ply);
    if (claim.score > 0) {
        margin = kb_max(at->patience + 1 - claim.patience, 1);
        *score = at->patience < claim.patience ? 0 : *score;
    } else if (at->patience > claim.patience) {
        return false;
    }
    if (claim.depth < at->depth || *score < wanted)
        return false;
    solver->guessed = claim.depth != KB_ENDLESS;
    solver->margin = margin;
    return true;
}

static void remember(kb_solver *solver, const node *at, kb_key key, int score, int move,
                     int64_t work) {
    kb_transposition *entry = kb_transpositions_place(&solver->table, key);
    if (score > at->alpha) {
        entry->mover = claim_of(solver, at, score);
        entry->move = (uint16_t)move;
    }
    if (score < at->beta)
        entry->other = claim_of(solver, at, -score);
    work += entry->work;
    entry->work = work < UINT32_MAX ? (uint32_t)work : UINT32_MAX;
}

static int search(kb_solver *solver, const node *at);

// The score of the position at `next` for `seat`, whose window `next` holds until then.
KB_INLINE int enter(kb_solver *solver, node *next, int seat) {
    const kb_state *state = next->state;
    solver->guessed = false;
    solver->margin = next->patience =
        solver->solving.patience ? solver->solving.patience(state) : ANY_PATIENCE;
    if (next->turn == KB_NOBODY) {
        kb_result result;
        solver->rules->result(state, &result);
        int value = (int)(2 * result.score[kb_lowest(solver->side)]) - 1;
        return score_for(solver, seat, value * (KB_MATE - next->ply));
    }
    if (solver->solving.safe && solver->solving.safe(state) & solver->side)
        return score_for(solver, seat, KB_MATE - next->ply);
    if (on_side(solver, next->turn) == on_side(solver, seat))
        return search(solver, next);
    int alpha = next->alpha;
    next->alpha = -next->beta;
    next->beta = -alpha;
    return -search(solver, next);
}

// Sets the state, turn and ply of `next`. A search with a horizon must see every position.
KB_INLINE void make_move(kb_solver *solver, const node *at, kb_move move, node *next) {
    kb_state_copy(solver->rules, next->state, at->state);
    next->ply = at->ply;
    if (solver->solving.advance && at->depth == KB_ENDLESS) {
        next->turn = solver->solving.advance(next->state, move, &next->ply);
    } else {
        next->turn = solver->rules->apply(next->state, move);
        next->ply++;
    }
}

// Tries the moves, the one at `*best_move` first, and leaves there the index of the best.
KB_INLINE int try_moves(kb_solver *solver, const node *at, int *best_move) {
    const kb_state *state = at->state;
    bool value_only = at->alpha >= -KB_SURE && at->beta <= KB_SURE;
    int count = solver->solving.moves ? solver->solving.moves(state, value_only, at->moves)
                                      : solver->rules->moves(state, at->moves);
    if (kb_list_is_cut(solver->rules, count)) // the table answers for those that come twice
        count += solver->rules->all_moves(state, at->moves + count);
    int first = *best_move < count ? *best_move : 0;
    node next = {.state = at->state + 1, .moves = at->moves + count};
    next.depth = at->depth - (at->depth != KB_ENDLESS && count > 1); // forced moves are free

    // The moves that were left out may resist for longer, so a loss is given no distance.
    int best = value_only ? -KB_SURE : -KB_MATE;
    bool guessed = false;
    int margin = at->patience;
    for (int i = 0; i < count; i++) {
        int index = kb_hinted_index(i, first);
        make_move(solver, at, at->moves[index], &next);
        next.alpha = kb_max(at->alpha, best);
        next.beta = at->beta;
        int score = enter(solver, &next, at->turn);
        if (score > best) {
            best = score;
            *best_move = index;
        }
        solver->margin = kb_min(solver->margin, at->patience);
        if (score >= at->beta || solver->stopped)
            return score; // it rests on this move alone
        guessed |= solver->guessed;
        margin = kb_min(margin, solver->margin);
    }
    solver->margin = margin;
    solver->guessed = guessed;
    return best;
}

static int search(kb_solver *solver, const node *at) {
    if (solver->nodes >= solver->next_check && must_stop(solver))
        return 0;
    int64_t before = solver->nodes++;
    const kb_state *state = at->state;
    int score;
    if (bounded(solver, at, &score))
        return score;
    if (at->depth == 0 || at->ply >= KB_MAX_PLY ||
        at->moves - solver->moves > KB_MOVE_STACK - KB_MAX_MOVES - KB_MAX_LEGAL_MOVES)
        return score_for(solver, at->turn, guess(solver, state));

    kb_key key;
    int move = 0;
    bool keyed = solver->solving.key && solver->solving.key(state, &key);
    if (keyed) {
        const kb_transposition *entry = kb_bucket_find(kb_bucket_of(&solver->table, key), key);
        if (entry && shows(solver, at, entry->mover, at->beta, &score))
            return score;
        if (entry && shows(solver, at, entry->other, -at->alpha, &score))
            return -score;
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
    node root = {.state = solver->states,
                 .turn = solver->rules->turn(state),
                 .depth = depth,
                 .alpha = alpha,
                 .beta = beta,
                 .moves = solver->moves};
    return enter(solver, &root, seat);
}

int kb_alphabeta_move(kb_solver *solver, const kb_state *state, kb_move move, int alpha, int beta,
                      int depth) {
    kb_state after;
    kb_state_copy(solver->rules, &after, state);
    solver->rules->apply(&after, move);
    return kb_alphabeta(solver, &after, solver->rules->turn(state), alpha, beta, depth);
}
