// The `rules` bot, its playouts, and a guess at who is winning.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/policy.h"
#include <math.h>

static kb_move choose(const kb_state *state, kb_rng *rng) {
    (void)rng;
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s))
        return kb_ddz_choose_bid(s);
    ddz_sorting sorting = kb_ddz_sort(s->hand[s->turn], s->bans);
    return kb_ddz_choose_play(s, &sorting, false);
}

// Sorts each hand once, and keeps the sorting up as its cards go.
static int playout(kb_state *state, kb_rng *rng, int plies) {
    (void)rng;
    ddz_state *s = (ddz_state *)state;
    for (; plies > 0 && s->turn != KB_NOBODY && ddz_in_bidding(s); plies--)
        kb_ddz_bid(s, kb_ddz_choose_bid(s));
    ddz_sorting sortings[DDZ_SEATS];
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        sortings[seat] = kb_ddz_sort(s->hand[seat], s->bans);
    for (; plies > 0 && s->turn != KB_NOBODY; plies--) {
        kb_move move = kb_ddz_choose_play(s, &sortings[s->turn], true);
        if (move)
            kb_ddz_sorting_remove(&sortings[s->turn], move, s->bans);
        ddz_play(s, move);
    }
    return s->turn;
}

static void evaluate(const kb_state *state, float *scores) {
    const ddz_state *s = ddz_of(state);
    int own = 0, best = DDZ_MAX_HAND;
    for (int seat = 0; seat < s->seats; seat++) {
        int turns = ddz_turns(s->hand[seat], s->bans);
        if (seat == s->landlord)
            own = turns;
        else
            best = kb_min(best, turns);
    }
    float landlord = ddz_in_bidding(s) ? 0.5F : 1 / (1 + expf(0.5F * (float)(own - best)));
    for (int seat = 0; seat < s->seats; seat++)
        scores[seat] = seat == s->landlord ? landlord : 1 - landlord;
}

static const kb_policy policies[] = {{"rules", choose}, {0}};

const kb_heuristics kb_doudizhu_heuristics = {
    .policies = policies,
    .playout = playout,
    .evaluate = evaluate,
};
