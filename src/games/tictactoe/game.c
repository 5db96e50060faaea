// Tic-tac-toe: the rules, the heuristics, and the game's table of functions.
#include "games/tictactoe/state.h"
#include "games/two_player.h"
#include "interface/heuristics.h"
#include "interface/playout.h"

#define CENTRE 0020U
#define CORNERS 0505U
#define LEAD_PER_MARK 0.15F // for each mark in a line that its owner can still complete

static void begin(const kb_setup *setup, kb_state *state) {
    (void)setup;
    *(ttt_state *)state = (ttt_state){.winner = KB_NOBODY};
}

static int turn(const kb_state *state) {
    return ttt_of(state)->turn;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    int count = 0;
    for (uint64_t free = ttt_free(ttt_of(state)); free;)
        moves[count++] = (kb_move)kb_pop_lowest(&free);
    return count;
}

static int apply(kb_state *state, kb_move move) {
    return ttt_apply(state, move);
}

static void result(const kb_state *state, kb_result *out) {
    kb_two_player_result(ttt_of(state)->winner, out);
}

KB_INLINE kb_move choose_random(const kb_state *state, kb_rng *rng) {
    return (kb_move)kb_rng_member(ttt_free(ttt_of(state)), rng);
}

static int random_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_random, ttt_apply);
}

// The cells that win at once or, failing that, those that stop the other seat from doing so.
static uint32_t urgent_cells(const ttt_state *board) {
    uint32_t winning = ttt_winning_cells(board->mine, ttt_free(board));
    return winning ? winning : ttt_winning_cells(board->theirs, ttt_free(board));
}

// Win, block, fork, take the centre, take a corner. It does not see the other seat's forks coming.
static kb_move choose_by_rules(const kb_state *state, kb_rng *rng) {
    const ttt_state *board = ttt_of(state);
    uint32_t free = ttt_free(board), forks = ttt_forking_cells(board);
    const uint32_t preferences[] = {urgent_cells(board), forks, free & CENTRE, free & CORNERS};
    for (int i = 0; i < KB_COUNT(preferences); i++)
        if (preferences[i])
            return (kb_move)kb_rng_member(preferences[i], rng);
    return choose_random(state, rng);
}

KB_INLINE kb_move choose_quickly(const kb_state *state, kb_rng *rng) {
    uint32_t urgent = urgent_cells(ttt_of(state));
    return (kb_move)kb_rng_member(urgent ? urgent : ttt_free(ttt_of(state)), rng);
}

static int rules_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_quickly, ttt_apply);
}

static void evaluate(const kb_state *state, float *scores) {
    static const uint32_t lines[] = TTT_LINES;
    const ttt_state *board = ttt_of(state);
    int lead = 0;
    for (int i = 0; i < KB_COUNT(lines); i++) {
        int mine = kb_popcount(board->mine & lines[i]);
        int theirs = kb_popcount(board->theirs & lines[i]);
        lead += mine && theirs ? 0 : mine - theirs;
    }
    bool wins_at_once = ttt_winning_cells(board->mine, ttt_free(board));
    kb_two_player_scores(board->turn, wins_at_once ? KB_WINNING_LEAD : LEAD_PER_MARK * (float)lead,
                         scores);
}

static const kb_rules rules = {
    .state_size = sizeof(ttt_state),
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .apply = apply,
    .result = result,
    .playout = random_playout,
};

static const kb_policy policies[] = {{"rules", choose_by_rules}, {0}};
static const kb_heuristics heuristics = {
    .policies = policies, .playout = rules_playout, .evaluate = evaluate};
static const kb_option options[] = {KB_OPEN_OPTION, {0}};

extern const struct kb_solving kb_tictactoe_solving;
extern const struct kb_features kb_tictactoe_features;

const kb_game kb_tictactoe = {
    .name = KB_TR("tictactoe"),
    .options = options,
    .defaults = {.seats = 2},
    .rules = &rules,
    .notation = &kb_tictactoe_notation,
    .display = &kb_tictactoe_display,
    .heuristics = &heuristics,
    .solving = &kb_tictactoe_solving,
    .features = &kb_tictactoe_features,
};
