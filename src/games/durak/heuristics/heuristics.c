// The baseline policy `lowest`, the playout built on it, and the evaluation.
#include "games/durak/parts.h"
#include "games/durak/rules/random.h"
#include "interface/playout.h"
#include <math.h>

#define RANDOM_PERCENT 15 // of a playout's moves

// What a hand is worth between bouts, in log odds of not being the durak. Fitted to two-player
// games of `rules`, and rounded so that a plain card is never a gain.
typedef struct {
    float card, rank_below_ace, trump, distinct_rank, lead;
} eval_weights;

static const eval_weights with_deck = {-0.01F, -0.04F, 0.75F, -0.08F, 0.3F};
static const eval_weights without_deck = {-0.1F, -0.06F, 1.0F, -0.75F, 0.85F};
#define HALVING_DECK 8.0F // a deck of this many cards halves with_deck
#define SURE 0.99F        // the most that the evaluation gives

// The lowest card that covers anything, on the highest card that it covers.
KB_INLINE kb_move cheapest_defence(const durak_state *s) {
    uint64_t covers = 0;
    for (uint64_t open = s->open; open;)
        covers |= s->hand[s->turn] & durak_beaters(kb_pop_lowest(&open), s->trump);
    if (!covers)
        return DURAK_TAKE_MOVE;
    int face = durak_cheapest(covers, s->trump);
    uint64_t below = s->open & durak_suit_cards(durak_suit(face)) & (kb_bit(face) - 1);
    return durak_cover_move(kb_highest(below ? below : s->open & ~durak_trumps(s)), face);
}

KB_INLINE kb_move lowest_move(const durak_state *s) {
    if (!s->table)
        return durak_card_move(DURAK_ATTACK, durak_cheapest(s->hand[s->turn], s->trump));
    if (durak_defending(s))
        return cheapest_defence(s);
    uint64_t cards = durak_throws(s) & ~(s->deck_count ? durak_trumps(s) : 0);
    return cards ? durak_card_move(DURAK_ATTACK, durak_cheapest(cards, s->trump)) : DURAK_DONE_MOVE;
}

static kb_move choose_lowest(const kb_state *state, kb_rng *rng) {
    (void)rng;
    return lowest_move(durak_of(state));
}

KB_INLINE kb_move playout_move(const kb_state *state, kb_rng *rng) {
    if (kb_rng_below(rng, 100) < RANDOM_PERCENT)
        return durak_random_move(state, rng);
    return lowest_move(durak_of(state));
}

static int playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, durak_of(state)->turn, playout_move, durak_apply_to);
}

static float hand_value(const durak_state *s, int seat) {
    const eval_weights *weights = s->deck_count ? &with_deck : &without_deck;
    uint64_t hand = s->hand[seat];
    int below_aces = 0, ranks = kb_popcount(durak_same_ranks(hand) & DURAK_ALL_SPADES);
    for (uint64_t cards = hand; cards;)
        below_aces += DURAK_ACE - durak_rank(kb_pop_lowest(&cards));
    float sum = weights->card * kb_popcount(hand) + weights->rank_below_ace * below_aces +
                weights->trump * kb_popcount(hand & durak_trumps(s)) +
                weights->distinct_rank * ranks + weights->lead * (seat == s->leader);
    return sum * HALVING_DECK / (HALVING_DECK + s->deck_count);
}

// Shares out the chance of being the durak among those who are still in. A team bears the shares of
// all its players.
static void guess_scores(const durak_state *s, float *scores) {
    float risk[KB_MAX_SEATS] = {0}, total = 0;
    for (int seat = 0; seat < s->seats; seat++) {
        float own = s->in >> seat & 1 ? expf(-hand_value(s, seat)) : 0;
        risk[kb_lowest(durak_side(s, seat))] += own;
        total += own;
    }
    for (int seat = 0; seat < s->seats; seat++)
        scores[seat] = 1 - risk[kb_lowest(durak_side(s, seat))] / total;
}

// A bout under way is first played out, since cards that hang on the table would mislead.
static void evaluate(const kb_state *state, float *scores) {
    durak_state s = *durak_of(state);
    while (s.table && s.turn != KB_NOBODY)
        durak_apply(&s, lowest_move(&s));
    if (s.turn != KB_NOBODY)
        guess_scores(&s, scores);
    for (int seat = 0; seat < s.seats; seat++) {
        float score = s.turn == KB_NOBODY ? durak_score(&s, seat) : scores[seat];
        scores[seat] = 0.5F + (score - 0.5F) * (2 * SURE - 1);
    }
}

static bool is_endgame(const kb_state *state) {
    const durak_state *s = durak_of(state);
    return s->deck_count <= s->trump_named && kb_popcount(s->in) == 2 && !s->lost;
}

static kb_horizon horizon(const kb_state *state) {
    int deck = durak_of(state)->deck_count;
    return deck <= 6 ? KB_FAR_HORIZON : deck <= 10 ? (kb_horizon){4, 5, 3} : (kb_horizon){0, 4, 3};
}

static const kb_policy policies[] = {{"rules", kb_durak_choose}, {"lowest", choose_lowest}, {0}};

const kb_heuristics kb_durak_heuristics = {
    .policies = policies,
    .playout = playout,
    .evaluate = evaluate,
    .is_endgame = is_endgame,
    .horizon = horizon,
};
