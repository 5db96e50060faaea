// The yardstick `lowest`, the playout built on it, and the evaluation.
#include "game/playout.h"
#include "games/durak/parts.h"
#include "games/durak/random.h"

#define RANDOM_PERCENT 15 // of a playout's moves

// The evaluation counts in cards: holding one costs 1, less what it is worth.
#define RANK_WORTH 0.8F  // from the pack's lowest rank to the ace
#define TRUMP_WORTH 1.0F // on top of its rank
#define CARDS_TO_EVEN 3  // a lead of this many cards makes a score of .75

// The lowest card that covers anything, on the highest card that it covers.
KB_INLINE kb_move cheapest_defence(const durak_state *s) {
    int best = DURAK_FACES, best_target = 0;
    uint64_t usable = 0;
    for (uint64_t open = s->open; open;) {
        int target = kb_pop_lowest(&open);
        uint64_t covers = s->hand[s->turn] & durak_beaters(target, s->trump);
        if (!covers)
            return DURAK_TAKE_MOVE;
        usable |= covers;
        best = durak_cheapest(usable, s->trump);
        best_target = covers >> best & 1 ? target : best_target;
    }
    return durak_cover_move(best_target, best);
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

static float burden(const durak_state *s, int seat) {
    uint64_t cards = s->hand[seat] | (s->taking && seat == s->defender ? s->table : 0);
    float sum = 0;
    while (cards) {
        int face = kb_pop_lowest(&cards);
        sum += 1 - RANK_WORTH * (float)(face - DURAK_FACES + s->pack_size) / s->pack_size -
               (durak_suit(face) == s->trump ? TRUMP_WORTH : 0);
    }
    return sum;
}

static void evaluate(const kb_state *state, float *scores) {
    const durak_state *s = durak_of(state);
    float total = 0;
    for (int seat = 0; seat < s->seats; seat++)
        total += scores[seat] = burden(s, seat);
    for (int seat = 0; seat < s->seats; seat++) {
        float lead = (total - scores[seat]) / (s->seats - 1) - scores[seat];
        scores[seat] = 0.5F + 0.5F * lead / (CARDS_TO_EVEN + __builtin_fabsf(lead));
    }
}

static const kb_policy policies[] = {{"rules", kb_durak_choose}, {"lowest", choose_lowest}, {0}};

const kb_heuristics kb_durak_heuristics = {
    .policies = policies, .playout = playout, .evaluate = evaluate};
