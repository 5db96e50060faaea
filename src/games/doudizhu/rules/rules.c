// The start of a game, its scoring, and the table of rules. Bids are made in bidding.c, and cards
// are played inline, in state.h.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/state.h"

static void place_cards(const kb_deal *deal, const ddz_facts *facts, ddz_state *s) {
    ddz_counts all[KB_OUT_UNSEEN + 1] = {0}, shown[KB_OUT_UNSEEN + 1] = {0};
    for (int slot = 0; slot < deal->size;) {
        // The slots of a place mostly stand together, and are summed in a register.
        int place = deal->place[slot];
        ddz_counts cards = 0;
        for (; slot < deal->size && deal->place[slot] == place; slot++)
            cards += ddz_one(deal->face[slot]);
        all[place] += cards;
    }
    for (uint64_t slots = deal->shown; slots;) {
        int slot = kb_pop_lowest(&slots);
        shown[deal->place[slot]] += ddz_one(deal->face[slot]);
    }
    for (uint64_t slots = deal->missed; slots;)
        s->missed += ddz_one(deal->face[kb_pop_lowest(&slots)]);
    memcpy(s->hand, all, sizeof s->hand);
    memcpy(s->known, shown, sizeof s->known);
    s->kitty = facts->kitty + all[KB_IN_KITTY];
    s->discard = all[KB_IN_SIGHT];
    s->unseen = all[KB_OUT_UNSEEN];
    for (int i = 0; i < facts->past_count; i++) {
        ddz_past_card card = facts->past[i];
        s->played[card.seat] += ddz_one(card.rank);
        s->plays[card.seat] += card.ends_move;
        s->discard -= ddz_one(card.rank);
    }
}

static void begin(const kb_setup *setup, kb_state *state) {
    const ddz_facts *facts = (const ddz_facts *)setup->facts;
    const ddz_options *options = ddz_options_of(&setup->options);
    ddz_state *s = (ddz_state *)state;
    memset(s, 0, sizeof *s);
    place_cards(&setup->deal, facts, s);
    s->table = facts->table;
    s->turn = facts->turn;
    s->owner = facts->owner;
    s->landlord = facts->landlord;
    s->seats = (uint8_t)setup->options.seats;
    s->stake = facts->stake;
    s->bombs = facts->bombs;
    s->caller = KB_NOBODY;
    s->bidding = (uint8_t)options->bidding;
    s->bans = (uint8_t)options->bans;
    s->spring = options->spring && !s->discard && !s->unseen;
    s->any_kickers = options->any_kickers;
    s->open = setup->options.open;
}

static int turn(const kb_state *state) {
    return ddz_of(state)->turn;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s))
        return kb_ddz_bids(s, moves);
    return ddz_legal_moves(s, s->hand[s->turn], s->table, moves);
}

static int apply(kb_state *state, kb_move move) {
    return ddz_apply(state, move);
}

bool kb_ddz_is_spring(const ddz_state *s) {
    int own = s->plays[s->landlord], all = s->plays[0] + s->plays[1] + s->plays[2];
    return s->spring && (ddz_landlord_won(s) ? all == own : own <= 1);
}

static void give_result(const kb_state *state, kb_result *result) {
    const ddz_state *s = ddz_of(state);
    *result = (kb_result){0};
    if (s->landlord == KB_NOBODY)
        return;
    int stake = s->stake << (s->bombs + kb_ddz_is_spring(s));
    bool won = ddz_landlord_won(s);
    for (int seat = 0; seat < s->seats; seat++) {
        result->score[seat] = (float)!won;
        result->points[seat] = (float)(won ? -stake : stake);
    }
    result->score[s->landlord] = (float)won;
    result->points[s->landlord] *= (float)(1 - s->seats);
}

static unsigned side(const kb_state *state, int seat) {
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s) || seat == s->landlord)
        return 1U << seat;
    return (1U << s->seats) - 1 - (1U << s->landlord);
}

static bool bidding(const kb_state *state) {
    return ddz_in_bidding(ddz_of(state));
}

const kb_rules kb_doudizhu_rules = {
    .state_size = sizeof(ddz_state),
    .has_stakes = true,
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .apply = apply,
    .result = give_result,
    .side = side,
    .playout = kb_ddz_random_playout,
    .bidding = bidding,
};
