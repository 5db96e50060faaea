#include "table/puzzle_study.h"

#include "interface/heuristics.h"
#include <math.h>
#include <stdlib.h>

// The rating is that at which a model player would solve the puzzle as often as he does. At each
// turn he sees a win in one move; else he follows the rules of thumb or picks at random.
#define MODEL_RATING 800
#define MODEL_THUMB_SHARE 0.5
#define THUMB_SAMPLES 4 // since the rules may break ties at random
#define LEAST_CHANCE 1e-5
#define MOST_CHANCE 0.9

#define SHORT_CHOICES 2
#define LONG_CHOICES 5

enum { TRAP, SHORT, LONG, COMMON_THEMES };
static const kb_theme common_themes[COMMON_THEMES] = {
    [TRAP] = {"trap", KB_TR("The obvious move fails"), .idea = NULL},
    [SHORT] = {"short", KB_TR("Short"), .idea = NULL},
    [LONG] = {"long", KB_TR("Long"), .idea = NULL},
};

enum { THREAT, FORCING, BLOCK };
static const kb_theme board_themes[] = {
    [THREAT] = {"threat", KB_TR("Unstoppable threat"),
                .idea = KB_TR("Whatever the answer, you win with your next move.")},
    [FORCING] = {"forcing", KB_TR("Forcing move"),
                 .idea = KB_TR("The opponent has just one answer that does not lose at once.")},
    [BLOCK] = {"block", KB_TR("Defence first"),
               .idea = KB_TR("Any other move lets the opponent win at once.")},
    {0},
};

const kb_theme *kb_theme_at(const kb_game *game, int index) {
    if (index < COMMON_THEMES)
        return &common_themes[index];
    const kb_theme *own = game->practice ? game->practice->themes : board_themes;
    return own[index - COMMON_THEMES].name ? &own[index - COMMON_THEMES] : NULL;
}

static bool is_called(const kb_theme *theme, const char *folded) {
    bool same = strcmp(theme->name, folded) == 0;
    for (kb_lang lang = KB_ENGLISH; !same && lang <= KB_CHINESE; lang++) {
        char *label = kb_fold(kb_tr(lang, theme->label), &(kb_error){0});
        same = label && strcmp(label, folded) == 0;
        free(label);
    }
    return same;
}

bool kb_read_theme(const kb_game *game, const char *typed, unsigned *theme, kb_error *error) {
    char *folded = kb_fold(typed, error);
    if (!folded)
        return false;
    kb_text names = {0};
    *theme = 0;
    for (int i = 0; kb_theme_at(game, i); i++) {
        *theme |= is_called(kb_theme_at(game, i), kb_trim(folded)) ? 1U << i : 0;
        kb_text_add(&names, "%s%s", i ? kb_tr(error->lang, ", ") : "", kb_theme_at(game, i)->name);
    }
    bool ok = *theme || kb_refuse(error, "this game's themes are: %s", kb_text_string(&names));
    kb_text_free(&names);
    free(folded);
    return ok;
}

bool kb_may_have_themes(const kb_record *record, unsigned themes) {
    const kb_game *game = record->setup.game;
    kb_move moves[KB_MAX_MOVES];
    unsigned lacking = 0;
    for (uint64_t bits = themes; bits;) {
        int index = kb_pop_lowest(&bits);
        lacking |= (unsigned)kb_theme_at(game, index)->in_hand << index;
    }
    for (int i = lacking ? game->rules->moves(&record->state, moves) : 0; lacking && i > 0;)
        lacking &= ~(game->practice->themes_of(&record->state, moves[--i]) << COMMON_THEMES);
    return !lacking;
}

// How many of the mover's moves do not let the other seat win with its next. Sets `*count` to all.
static int holding_moves(const kb_rules *rules, const kb_state *state, int *count) {
    kb_move moves[KB_MAX_MOVES], next[KB_MAX_MOVES];
    int holding = 0;
    *count = rules->moves(state, moves);
    for (int i = 0; i < *count; i++) {
        kb_state after = *state;
        holding += rules->apply(&after, moves[i]) != !rules->turn(state) ||
                   kb_find_win(rules, &after, next, rules->moves(&after, next)) < 0;
    }
    return holding;
}

static unsigned board_themes_of(const kb_rules *rules, const kb_state *state, kb_move move) {
    kb_state after = *state;
    int count;
    if (rules->apply(&after, move) != !rules->turn(state))
        return 0;
    unsigned block = (unsigned)(holding_moves(rules, state, &count) == 1) << BLOCK;
    int holding = holding_moves(rules, &after, &count);
    return block | (!holding ? 1U << THREAT : count > 1 && holding == 1 ? 1U << FORCING : 0);
}

// One turn of the person solving.
typedef struct {
    int moves, wins;
    double thumb;  // the share of its choices with which the hand-written policy wins
    double chance; // that the model player finds a win
} turn;

static bool study_turn(kb_solver *solver, const kb_game *game, const kb_state *state, turn *it) {
    kb_move moves[KB_MAX_MOVES];
    bool wins[KB_MAX_MOVES];
    *it = (turn){.moves = game->rules->moves(state, moves)};
    for (int i = 0; i < it->moves; i++) {
        kb_state after = *state;
        game->rules->apply(&after, moves[i]);
        kb_value value = kb_solve(solver, &after, game->rules->turn(state));
        if (value == KB_UNKNOWN)
            return false;
        wins[i] = value == KB_WIN;
        it->wins += wins[i];
    }
    kb_rng rng = kb_rng_from(0);
    for (int i = 0; i < THUMB_SAMPLES; i++) {
        int at = kb_find_move(moves, it->moves, game->heuristics->policies->choose(state, &rng));
        it->thumb += at >= 0 && wins[at] ? 1.0 / THUMB_SAMPLES : 0;
    }
    it->chance = MODEL_THUMB_SHARE * it->thumb + (1 - MODEL_THUMB_SHARE) * it->wins / it->moves;
    if (kb_find_win(game->rules, state, moves, it->moves) >= 0)
        it->chance = 1;
    return true;
}

static int rating_of(double chance) {
    chance = fmin(fmax(chance, LEAST_CHANCE), MOST_CHANCE);
    return 10 * (int)lround((MODEL_RATING + 400 * log10((1 - chance) / chance)) / 10);
}

// Goes along the line. False if the solver cannot tell, or the line stops short of the end.
static bool study_line(kb_puzzle *puzzle, kb_solver *solver) {
    const kb_game *game = puzzle->record.setup.game;
    kb_state state = puzzle->record.state;
    int seat = game->rules->turn(&state);
    double chance = 1;
    for (int i = 0; i < puzzle->length; game->rules->apply(&state, puzzle->line[i++])) {
        turn it;
        if (game->rules->turn(&state) != seat)
            continue;
        if (!study_turn(solver, game, &state, &it))
            return false;
        chance *= it.chance;
        puzzle->choices += it.moves > 1;
        if (it.moves == 1 || it.wins > 1)
            continue;
        unsigned own = game->practice ? game->practice->themes_of(&state, puzzle->line[i])
                                      : board_themes_of(game->rules, &state, puzzle->line[i]);
        puzzle->only_moves++;
        puzzle->move_themes[i] = own << COMMON_THEMES;
        puzzle->themes |= puzzle->move_themes[i];
    }
    puzzle->rating = rating_of(chance);
    return game->rules->turn(&state) == KB_NOBODY;
}

bool kb_puzzle_study(kb_puzzle *puzzle, kb_solver *solver, int64_t nodes) {
    const kb_state *state = &puzzle->record.state;
    turn first;
    *puzzle = (kb_puzzle){.record = puzzle->record};
    kb_solver_begin(solver, &(kb_limits){.iterations = nodes, .threads = 1});
    if (!study_turn(solver, puzzle->record.setup.game, state, &first) || first.moves < 2 ||
        first.wins != 1)
        return false;
    puzzle->trap = first.thumb == 0;
    puzzle->length = kb_solve_line(solver, state, puzzle->line);
    if (!study_line(puzzle, solver))
        return false;
    puzzle->themes |= (unsigned)puzzle->trap << TRAP |
                      (unsigned)(puzzle->choices <= SHORT_CHOICES) << SHORT |
                      (unsigned)(puzzle->choices >= LONG_CHOICES) << LONG;
    // A search that ran into its limit might have found another line under a higher one.
    return kb_solver_nodes(solver) < nodes;
}
