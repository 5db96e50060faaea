// Rock, paper, scissors: the rules, what is hidden, the heuristics, and the game's table of
// functions.
#include "games/rps/state.h"
#include "games/two_player.h"
#include "interface/heuristics.h"
#include "interface/hidden.h"
#include "interface/playout.h"

static void begin(const kb_setup *setup, kb_state *state) {
    *(rps_state *)state = (rps_state){.open = setup->options.open};
}

static int turn(const kb_state *state) {
    return rps_of(state)->made < 2 ? rps_of(state)->made : KB_NOBODY;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    (void)state;
    for (kb_move sign = 0; sign < RPS_SIGNS; sign++)
        moves[sign] = sign;
    return RPS_SIGNS;
}

static int apply(kb_state *state, kb_move move) {
    rps_state *rps = (rps_state *)state;
    rps->sign[rps->made++] = (uint8_t)move;
    return turn(state);
}

static kb_move beater_of(kb_move sign) {
    return (sign + 1) % RPS_SIGNS;
}

static void result(const kb_state *state, kb_result *out) {
    const uint8_t *sign = rps_of(state)->sign;
    kb_two_player_result(sign[0] == sign[1] ? KB_NOBODY : sign[1] == beater_of(sign[0]), out);
}

static kb_move choose_random(const kb_state *state, kb_rng *rng) {
    (void)state;
    return (kb_move)kb_rng_below(rng, RPS_SIGNS);
}

static int random_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_random, apply);
}

static void redeal(kb_state *state, int seat, kb_rng *rng) {
    rps_state *rps = (rps_state *)state;
    if (rps->made > 0 && !rps_sees(rps, seat, 0))
        rps->sign[0] = (uint8_t)choose_random(state, rng);
}

static bool secret(const kb_state *state) {
    return rps_of(state)->made == 0 && !rps_of(state)->open;
}

static kb_move choose_by_rules(const kb_state *state, kb_rng *rng) {
    const rps_state *rps = rps_of(state);
    return rps_sees(rps, 1, 0) ? beater_of(rps->sign[0]) : choose_random(state, rng);
}

static int rules_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), choose_by_rules, apply);
}

static void evaluate(const kb_state *state, float *scores) {
    kb_two_player_scores(1, rps_of(state)->open ? KB_WINNING_LEAD : 0, scores);
}

static const kb_rules rules = {
    .state_size = sizeof(rps_state),
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .apply = apply,
    .result = result,
    .playout = random_playout,
};

static const kb_hidden hidden = {.redeal = redeal, .secret = secret};
static const kb_policy policies[] = {{"rules", choose_by_rules}, {0}};
static const kb_heuristics heuristics = {
    .policies = policies, .playout = rules_playout, .evaluate = evaluate};
static const kb_option options[] = {KB_OPEN_OPTION, {0}};

const kb_game kb_rps = {
    .name = KB_TR("rps"),
    .options = options,
    .defaults = {.seats = 2},
    .rules = &rules,
    .notation = &kb_rps_notation,
    .display = &kb_rps_display,
    .heuristics = &heuristics,
    .hidden = &hidden,
};
