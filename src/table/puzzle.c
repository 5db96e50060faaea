#include "table/puzzle.h"

#include "interface/heuristics.h"
#include "interface/practice.h"
#include "search/solver/solve.h"
#include <limits.h>
#include <strings.h>

#define MOST_TRIES 4000
#define MOST_NODES 2500000 // over all tries
#define NODES_A_TRY 60000
#define SOLVER_MEMORY (8 << 20)
#define QUICK_NODES 1000 // a candidate must be proved a win within this many
#define RANDOM_OPENING 2 // moves
#define RANDOM_MOVE_ODDS 12

// What a difficulty asks of a puzzle.
typedef struct {
    const char *name;
    int size; // about how many cards in a hand, or moves back from the end of a game
    int fewest_choices, most_choices, only_moves;
    bool trap;
} criteria;

static const criteria difficulties[KB_DIFFICULTIES] = {
    [KB_EASY] = {"easy", 3, .fewest_choices = 2, .most_choices = 2, .only_moves = 1},
    [KB_MEDIUM] = {"medium", 5, .fewest_choices = 3, .most_choices = 4, .only_moves = 2,
                   .trap = true},
    [KB_HARD] = {"hard", 7, .fewest_choices = 5, .most_choices = KB_MAX_LINE, .only_moves = 3,
                 .trap = true},
};

const char *kb_difficulty_name(kb_difficulty difficulty) {
    return difficulties[difficulty].name;
}

bool kb_read_difficulty(const char *typed, kb_difficulty *difficulty, kb_error *error) {
    for (int i = 0; i < KB_DIFFICULTIES; i++) {
        if (strcasecmp(typed, difficulties[i].name) == 0 || (*typed == '1' + i && !typed[1])) {
            *difficulty = (kb_difficulty)i;
            return true;
        }
    }
    return kb_refuse(error, "the difficulty is easy, medium or hard (or 1, 2 or 3)");
}

static bool deal_endgame(kb_record *record, const kb_setup *setup, int cards, kb_rng *rng,
                         kb_error *error) {
    kb_text text = {0};
    kb_write_game_line(setup, &text);
    setup->game->practice->endgame(&setup->options, cards, rng, &text);
    bool ok = kb_record_read(record, kb_text_string(&text), error);
    kb_text_free(&text);
    return ok;
}

// Plays a game by the hand-written policy, with some random moves, and goes back from its end.
static bool play_game(kb_record *record, const kb_setup *setup, int size, kb_rng *rng,
                      kb_error *error) {
    const kb_game *game = setup->game;
    bool ok = kb_record_begin(record, setup, error);
    while (ok && kb_record_turn(record) != KB_NOBODY) {
        kb_move moves[KB_MAX_MOVES];
        int count = game->rules->moves(&record->state, moves);
        bool at_random = record->count < RANDOM_OPENING || kb_rng_below(rng, RANDOM_MOVE_ODDS) == 0;
        kb_move move = at_random ? moves[kb_rng_below(rng, count)]
                                 : game->heuristics->policies->choose(&record->state, rng);
        ok = kb_record_play(record, move, &(kb_style){0}, error);
    }
    if (ok)
        kb_record_rewind(record, kb_max(record->count - size - kb_rng_below(rng, 2 * size), 0));
    return ok;
}

// Whether it is proved that the mover has a choice and that just `*win` wins.
static bool has_one_win(kb_solver *solver, const kb_rules *rules, const kb_state *state,
                        kb_move *win) {
    kb_move moves[KB_MAX_MOVES];
    int count = rules->moves(state, moves), wins = 0, mover = rules->turn(state);
    if (count < 2 || kb_solve(solver, state, mover) != KB_WIN)
        return false;
    for (int i = 0; i < count && wins < 2; i++) {
        kb_state after = *state;
        rules->apply(&after, moves[i]);
        kb_value value = kb_solve(solver, &after, mover);
        if (value == KB_UNKNOWN)
            return false;
        wins += value == KB_WIN;
        *win = value == KB_WIN ? moves[i] : *win;
    }
    return wins == 1;
}

// Fills in the rest of a puzzle that has its record. False if it is none.
static bool examine(kb_solver *solver, kb_puzzle *puzzle, kb_rng *rng) {
    const kb_game *game = puzzle->record.setup.game;
    kb_state state = puzzle->record.state;
    kb_move line[KB_MAX_LINE], moves[KB_MAX_MOVES];
    int seat = kb_record_turn(&puzzle->record);
    kb_solver_begin(solver, &(kb_limits){.iterations = QUICK_NODES, .threads = 1});
    if (kb_solve(solver, &state, seat) != KB_WIN)
        return false;
    kb_solver_extend(solver, &(kb_limits){.iterations = NODES_A_TRY, .threads = 1});
    if (!has_one_win(solver, game->rules, &state, &puzzle->solution))
        return false;
    puzzle->trap = game->heuristics->policies->choose(&state, rng) != puzzle->solution;
    for (int i = 0, count = kb_solve_line(solver, &state, line); i < count; i++) {
        if (game->rules->turn(&state) == seat) {
            puzzle->choices += game->rules->moves(&state, moves) > 1;
            puzzle->only_moves += has_one_win(solver, game->rules, &state, moves);
        }
        game->rules->apply(&state, line[i]);
    }
    return game->rules->turn(&state) == KB_NOBODY;
}

static int shortfall(const kb_puzzle *puzzle, const criteria *wanted) {
    return kb_max(wanted->fewest_choices - puzzle->choices, 0) +
           kb_max(puzzle->choices - wanted->most_choices, 0) +
           kb_max(wanted->only_moves - puzzle->only_moves, 0) + (wanted->trap && !puzzle->trap);
}

static bool search(kb_puzzle *best, kb_solver *solver, const kb_setup *setup,
                   const criteria *wanted, kb_rng *rng, kb_error *error) {
    int least = INT_MAX;
    int64_t nodes = 0;
    for (int i = 0; least > 0 && i < MOST_TRIES && nodes < MOST_NODES; i++) {
        kb_puzzle tried = {0};
        if (!(setup->game->practice ? deal_endgame(&tried.record, setup, wanted->size, rng, error)
                                    : play_game(&tried.record, setup, wanted->size, rng, error))) {
            kb_record_free(&tried.record);
            return false;
        }
        bool better = examine(solver, &tried, rng) && shortfall(&tried, wanted) < least;
        kb_record_free(better ? &best->record : &tried.record);
        if (better) {
            *best = tried;
            least = shortfall(best, wanted);
        }
        nodes += kb_solver_nodes(solver);
    }
    return least < INT_MAX || kb_refuse(error, "no puzzle was found in this game");
}

bool kb_puzzle_deal(kb_puzzle *puzzle, const kb_setup *setup, uint64_t seed,
                    kb_difficulty difficulty, kb_error *error) {
    const kb_game *game = setup->game;
    *puzzle = (kb_puzzle){0};
    if (!kb_has_puzzles(game))
        return kb_refuse(error, "this game has no puzzles");
    if (setup->options.seats > game->defaults.seats)
        return kb_refuse(error, "a puzzle is for two players");
    kb_setup for_two = *setup;
    for_two.options.seats = 2;
    for_two.options.open |= game->hidden != NULL;
    if (game->practice && game->practice->settle_endgame &&
        !game->practice->settle_endgame(&for_two.options, error))
        return false;
    kb_rng rng = kb_rng_from(kb_seed_child(seed, difficulty));
    kb_solver *solver = kb_solver_open(&for_two, SOLVER_MEMORY, error);
    bool ok = solver && search(puzzle, solver, &for_two, &difficulties[difficulty], &rng, error);
    kb_solver_close(solver);
    return ok;
}
