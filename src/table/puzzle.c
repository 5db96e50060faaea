#include "table/puzzle.h"

#include "interface/heuristics.h"
#include "record/view.h"
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#define MOST_TRIES 4000
#define MOST_DEALS 40000   // with those that lack the cards for the theme
#define MOST_NODES 2500000 // over all tries
#define NODES_A_TRY 60000
#define QUICK_NODES 1000 // a candidate must be proved a win within this many
#define RANDOM_OPENING 2 // moves
#define RANDOM_MOVE_ODDS 12
#define NEAR_RATING 60 // points
#define LEAST_SIZE 3
#define MOST_SIZE 7
#define RATING_AT_LEAST_SIZE 700
#define RATING_A_SIZE 250
#define TRIES_A_SIZE 300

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

static bool wins_quickly(kb_solver *solver, const kb_record *record) {
    kb_solver_begin(solver, &(kb_limits){.iterations = QUICK_NODES, .threads = 1});
    return kb_solve(solver, &record->state, kb_record_turn(record)) == KB_WIN;
}

// Counts what the criteria ask about, for a record that wins quickly. False if it is no puzzle.
// It takes less work than kb_puzzle_study, and seeds depend on how much.
static bool examine(kb_solver *solver, kb_puzzle *puzzle, kb_rng *rng) {
    const kb_game *game = puzzle->record.setup.game;
    kb_state state = puzzle->record.state;
    kb_move line[KB_MAX_LINE], moves[KB_MAX_MOVES], solution = 0;
    int seat = kb_record_turn(&puzzle->record);
    kb_solver_extend(solver, &(kb_limits){.iterations = NODES_A_TRY, .threads = 1});
    if (!has_one_win(solver, game->rules, &state, &solution))
        return false;
    puzzle->trap = game->heuristics->policies->choose(&state, rng) != solution;
    for (int i = 0, count = kb_solve_line(solver, &state, line); i < count; i++) {
        if (game->rules->turn(&state) == seat) {
            puzzle->choices += game->rules->moves(&state, moves) > 1;
            puzzle->only_moves += has_one_win(solver, game->rules, &state, moves);
        }
        game->rules->apply(&state, line[i]);
    }
    return game->rules->turn(&state) == KB_NOBODY;
}

// Whether the wish is for a difficulty and no more.
static bool is_plain(const kb_puzzle_wish *wish) {
    return !wish->rating && !wish->themes;
}

static int shortfall(const kb_puzzle *puzzle, const kb_puzzle_wish *wish) {
    const criteria *wanted = &difficulties[wish->difficulty];
    if (wish->themes & ~puzzle->themes)
        return INT_MAX;
    if (wish->rating)
        return kb_max(abs(puzzle->rating - wish->rating) - NEAR_RATING, 0);
    return kb_max(wanted->fewest_choices - puzzle->choices, 0) +
           kb_max(puzzle->choices - wanted->most_choices, 0) +
           kb_max(wanted->only_moves - puzzle->only_moves, 0) + (wanted->trap && !puzzle->trap);
}

// Some themes need more cards than the rating alone would, so hands grow while none is found.
static int size_for(const kb_puzzle_wish *wish, int vain_tries, kb_rng *rng) {
    int size = wish->rating ? LEAST_SIZE + (wish->rating - RATING_AT_LEAST_SIZE) / RATING_A_SIZE
                            : difficulties[wish->difficulty].size;
    if (is_plain(wish))
        return size;
    return kb_max(kb_min(size + vain_tries / TRIES_A_SIZE, MOST_SIZE) + kb_rng_below(rng, 4) - 2,
                  LEAST_SIZE);
}

static bool search(kb_puzzle *best, kb_solver *solver, const kb_setup *setup,
                   const kb_puzzle_wish *wish, kb_error *error) {
    kb_rng rng =
        kb_rng_from(kb_seed_child(wish->seed, wish->rating ? KB_DIFFICULTIES : wish->difficulty));
    int least = INT_MAX;
    int64_t nodes = 0;
    for (int deals = 0, tries = 0;
         least > 0 && deals < MOST_DEALS && tries < MOST_TRIES && nodes < MOST_NODES; deals++) {
        kb_puzzle tried = {0};
        int size = size_for(wish, least == INT_MAX ? tries : 0, &rng);
        if (!(setup->game->practice ? deal_endgame(&tried.record, setup, size, &rng, error)
                                    : play_game(&tried.record, setup, size, &rng, error))) {
            kb_record_free(&tried.record);
            return false;
        }
        bool fit = kb_may_have_themes(&tried.record, wish->themes);
        bool better = fit && wins_quickly(solver, &tried.record) &&
                      (is_plain(wish) ? examine(solver, &tried, &rng)
                                      : kb_puzzle_study(&tried, solver, NODES_A_TRY)) &&
                      shortfall(&tried, wish) < least;
        kb_record_free(better ? &best->record : &tried.record);
        if (better) {
            *best = tried;
            least = shortfall(best, wish);
        }
        nodes += fit ? kb_solver_nodes(solver) : 0;
        tries += fit;
    }
    return least < INT_MAX ||
           kb_refuse(error, wish->themes ? KB_TR("no puzzle with this theme was found")
                                         : KB_TR("no puzzle was found in this game"));
}

static bool study(kb_puzzle *puzzle, kb_error *error) {
    kb_solver *solver = kb_solver_open(&puzzle->record.setup, KB_PUZZLE_MEMORY, error);
    bool ok = solver &&
              (kb_puzzle_study(puzzle, solver, KB_PUZZLE_NODES) ||
               kb_refuse(error,
                         "a puzzle is a short endgame in which exactly one of several moves wins"));
    kb_solver_close(solver);
    return ok;
}

bool kb_puzzle_deal(kb_puzzle *puzzle, const kb_setup *setup, const kb_puzzle_wish *wish,
                    kb_error *error) {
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
    kb_game searched = *game;
    kb_setup for_search = for_two;
    for_search.game = &searched;
    if (is_plain(wish) && game->practice && game->practice->solving)
        searched.solving = game->practice->solving;
    kb_solver *solver = kb_solver_open(&for_search, KB_PUZZLE_MEMORY, error);
    bool ok = solver && search(puzzle, solver, &for_two, wish, error);
    kb_solver_close(solver);
    return ok && (!is_plain(wish) || study(puzzle, error));
}

bool kb_puzzle_read(kb_puzzle *puzzle, const char *text, kb_error *error) {
    const kb_record *record = &puzzle->record;
    *puzzle = (kb_puzzle){0};
    if (!kb_record_read(&puzzle->record, text, error))
        return false;
    if (!kb_has_puzzles(record->setup.game))
        return kb_refuse(error, "this game has no puzzles");
    if (record->setup.options.seats != 2)
        return kb_refuse(error, "a puzzle is for two players");
    if (!kb_view_is_exact(&(kb_view){KB_NOBODY, *record}))
        return kb_refuse(error, "a puzzle names every card");
    return kb_solvable(&record->setup, &record->state, error) && study(puzzle, error);
}
