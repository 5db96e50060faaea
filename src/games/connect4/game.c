// Connect Four: the rules, and the game's table of functions.
#include "games/connect4/state.h"
#include "games/two_player.h"
#include "interface/playout.h"

static void begin(const kb_setup *setup, kb_state *state) {
    (void)setup;
    *(c4_state *)state = (c4_state){.winner = KB_NOBODY};
}

static int turn(const kb_state *state) {
    return c4_of(state)->turn;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    int count = 0;
    for (uint64_t cells = c4_playable(c4_of(state)); cells;)
        moves[count++] = (kb_move)kb_pop_lowest(&cells) / C4_STRIDE;
    return count;
}

static int apply(kb_state *state, kb_move move) {
    return c4_apply(state, move);
}

static void result(const kb_state *state, kb_result *out) {
    kb_two_player_result(c4_of(state)->winner, out);
}

// Few columns are full in a random game, so drawing again is quicker than counting the others.
KB_INLINE kb_move choose_random(const kb_state *state, kb_rng *rng) {
    int column;
    do
        column = kb_rng_below(rng, C4_COLUMNS);
    while (!(c4_playable(c4_of(state)) & c4_column(column)));
    return (kb_move)column;
}

static int random_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_random, c4_apply);
}

static const kb_rules rules = {
    .state_size = sizeof(c4_state),
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .apply = apply,
    .result = result,
    .playout = random_playout,
};

static const kb_option options[] = {KB_OPEN_OPTION, {0}};

extern const struct kb_solving kb_connect4_solving;
extern const struct kb_features kb_connect4_features;

const kb_game kb_connect4 = {
    .name = KB_TR("connect4"),
    .options = options,
    .defaults = {.seats = 2},
    .rules = &rules,
    .notation = &kb_connect4_notation,
    .display = &kb_connect4_display,
    .heuristics = &kb_connect4_heuristics,
    .solving = &kb_connect4_solving,
    .features = &kb_connect4_features,
};
