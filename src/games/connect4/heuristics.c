// Connect Four's hand-written policy and evaluation. A threat is an empty cell that would complete
// a four.
#include "interface/heuristics.h"
#include "games/connect4/state.h"
#include "games/two_player.h"
#include "interface/playout.h"

// The evaluation's weights, in the units of kb_two_player_scores's `lead`.
#define PER_DISC_IN_LINE 0.012F // for each disc, in each line of four that its owner can still make
#define PER_PAIR_IN_LINE 0.025F // for each such line that holds two discs or more
#define PER_THREAT 0.15F
#define PER_TIMELY_THREAT 0.35F // more, on a row that its owner gets when the board fills up
#define FOR_THE_MOVE 0.05F

// The cells that win; else those that block; else those that do not lie under an enemy threat.
KB_INLINE uint64_t sensible_cells(const c4_state *board) {
    uint64_t playable = c4_playable(board);
    uint64_t winning = c4_threats(board->mine, c4_filled(board)) & playable;
    if (winning)
        return winning;
    uint64_t dangers = c4_threats(board->theirs, c4_filled(board));
    if (dangers & playable)
        return dangers & playable;
    uint64_t safe = playable & ~(dangers >> 1);
    return safe ? safe : playable;
}

KB_INLINE kb_move choose_quickly(const kb_state *state, kb_rng *rng) {
    return (kb_move)kb_rng_member(sensible_cells(c4_of(state)), rng) / C4_STRIDE;
}

static int rules_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, c4_of(state)->turn, choose_quickly, c4_apply);
}

// What `discs` are worth in the lines of one direction that hold none of `others`.
KB_INLINE float line_value(uint64_t discs, uint64_t others, int step) {
    uint64_t open = c4_fours(C4_BOARD ^ others, step);
    // Each line is known by its first cell; these say which of its four cells hold a disc.
    uint64_t a = open & discs, b = open & discs >> step;
    uint64_t c = open & discs >> 2 * step, d = open & discs >> 3 * step;
    int singles = kb_popcount(a) + kb_popcount(b) + kb_popcount(c) + kb_popcount(d);
    int pairs = kb_popcount((a & b) | (c & d) | ((a | b) & (c | d)));
    return PER_DISC_IN_LINE * (float)singles + PER_PAIR_IN_LINE * (float)pairs;
}

static float side_value(uint64_t discs, uint64_t others, uint64_t threats, int seat) {
    uint64_t timely = threats & (seat == 0 ? C4_ODD_ROWS : ~C4_ODD_ROWS);
    return line_value(discs, others, 1) + line_value(discs, others, C4_STRIDE - 1) +
           line_value(discs, others, C4_STRIDE) + line_value(discs, others, C4_STRIDE + 1) +
           PER_THREAT * (float)kb_popcount(threats) +
           PER_TIMELY_THREAT * (float)kb_popcount(timely);
}

static float movers_lead(const c4_state *board) {
    uint64_t playable = c4_playable(board);
    uint64_t threats = c4_threats(board->mine, c4_filled(board));
    uint64_t dangers = c4_threats(board->theirs, c4_filled(board));
    if (threats & playable)
        return KB_WINNING_LEAD;
    uint64_t forced = dangers & playable;
    if (kb_popcount(forced) > 1 || !((forced ? forced : playable) & ~(dangers >> 1)))
        return -KB_WINNING_LEAD;
    // A danger that is blocked at once counts for nothing, and nor does a threat above an enemy's.
    dangers ^= forced;
    return FOR_THE_MOVE +
           side_value(board->mine, board->theirs, threats & ~(dangers << 1), board->turn) -
           side_value(board->theirs, board->mine, dangers & ~(threats << 1), 1 - board->turn);
}

static void evaluate(const kb_state *state, float *scores) {
    kb_two_player_scores(c4_of(state)->turn, movers_lead(c4_of(state)), scores);
}

// The sensible move that leaves the best evaluation, at random among equals.
static kb_move choose_by_rules(const kb_state *state, kb_rng *rng) {
    uint64_t best = 0;
    float least = 0;
    for (uint64_t cells = sensible_cells(c4_of(state)); cells;) {
        int column = kb_pop_lowest(&cells) / C4_STRIDE;
        c4_state next = *c4_of(state);
        if (c4_apply((kb_state *)&next, (kb_move)column) == KB_NOBODY)
            return (kb_move)column;
        float lead = movers_lead(&next);
        if (!best || lead < least) {
            best = 0;
            least = lead;
        }
        best |= lead == least ? kb_bit(column) : 0;
    }
    return (kb_move)kb_rng_member(best, rng);
}

static const kb_policy policies[] = {{"rules", choose_by_rules}, {0}};
const kb_heuristics kb_connect4_heuristics = {
    .policies = policies, .playout = rules_playout, .evaluate = evaluate};
