// The `rules` bot, its playouts, and a guess at who is winning.
#include "games/doudizhu/heuristics/planning.h"
#include "games/doudizhu/heuristics/plausible.h"
#include "games/doudizhu/heuristics/policy.h"
#include "games/doudizhu/heuristics/sure.h"
#include "games/doudizhu/parts.h"
#include <math.h>

// Log odds, rounded from a logistic regression on how playouts end.
#define TURN_ODDS 0.19F
#define LOSER_ODDS 0.35F     // for a group that an opponent can beat
#define HIGH_CARD_ODDS 0.17F // for each point of kb_ddz_high_cards
#define LEAD_ODDS 0.47F
#define TEAM_ODDS 0.27F // two against one
#define BETTER_PEASANT 0.8F
#define WORSE_PEASANT 0.4F
#define LEAST_CHANCE 0.01F

static kb_move choose(const kb_state *state, kb_rng *rng) {
    (void)rng;
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s))
        return kb_ddz_choose_bid(s);
    ddz_sorting sorting = kb_ddz_sort(s->hand[s->turn], s->bans);
    return ddz_choose_play(s, &sorting, false);
}

// Sorts each hand once, and keeps the sorting up as its cards go.
static int playout(kb_state *state, kb_rng *rng, int plies) {
    (void)rng;
    ddz_state *s = (ddz_state *)state;
    for (; plies > 0 && s->turn != KB_NOBODY && ddz_in_bidding(s); plies--)
        kb_ddz_say(s, kb_ddz_choose_bid(s));
    ddz_sorting sortings[DDZ_SEATS];
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        sortings[seat] = kb_ddz_sort(s->hand[seat], s->bans);
    for (; plies > 0 && s->turn != KB_NOBODY; plies--) {
        kb_move move = ddz_choose_play(s, &sortings[s->turn], true);
        if (move)
            kb_ddz_sorting_remove(&sortings[s->turn], move, s->bans);
        ddz_play(s, move);
    }
    return s->turn;
}

// How far a hand is from going out, in log odds.
static float hand_cost(const ddz_state *s, int seat) {
    ddz_counts hand =
        s->wild || s->handicap ? kb_ddz_planned_hand(s, seat, s->hand[seat]) : s->hand[seat];
    ddz_sorting sorting = kb_ddz_sort(hand, s->bans);
    kb_move groups[DDZ_MAX_HAND];
    int count = kb_ddz_groups(&sorting, s->bans, groups), losers = 0;
    for (int i = 0; i < count; i++) {
        bool beaten = false;
        for (int other = 0; other < s->seats; other++)
            beaten |=
                !ddz_same_side(s, seat, other) && ddz_may_follow(s, s->hand[other], groups[i]);
        losers += beaten;
    }
    return TURN_ODDS * (float)count + LOSER_ODDS * (float)losers -
           HIGH_CARD_ODDS * (float)kb_ddz_high_cards(hand);
}

static float landlord_chance(const ddz_state *s) {
    int peasant = ddz_next(s, s->landlord);
    float peasants = hand_cost(s, peasant);
    if (s->seats == DDZ_SEATS) {
        float other = hand_cost(s, ddz_next(s, peasant));
        peasants = BETTER_PEASANT * fminf(peasants, other) +
                   WORSE_PEASANT * fmaxf(peasants, other) - TEAM_ODDS;
    }
    bool leads = (s->table ? s->owner : s->turn) == s->landlord;
    float odds = peasants - hand_cost(s, s->landlord) + (leads ? LEAD_ODDS : -LEAD_ODDS);
    return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) / (1 + expf(-odds));
}

static void evaluate(const kb_state *state, float *scores) {
    const ddz_state *s = ddz_of(state);
    float chance = ddz_in_bidding(s) ? 0.5F : landlord_chance(s);
    for (int seat = 0; seat < s->seats; seat++)
        scores[seat] = seat == s->landlord ? chance : 1 - chance;
}

static kb_horizon horizon(const kb_state *state) {
    const ddz_state *s = ddz_of(state);
    int cards = ddz_size(s->hand[0] + s->hand[1] + s->hand[2]);
    return cards > 30 ? (kb_horizon){3, 4, 6} : KB_FAR_HORIZON;
}

static const kb_policy policies[] = {{"rules", choose}, {0}};

const kb_heuristics kb_doudizhu_heuristics = {
    .policies = policies,
    .playout = playout,
    .evaluate = evaluate,
    .plausible = kb_ddz_plausible,
    .horizon = horizon,
    .sure_wins = kb_ddz_sure_wins,
    .sure_loss = kb_ddz_sure_loss,
};
