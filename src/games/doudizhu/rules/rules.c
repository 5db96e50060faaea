// The start of a game, and the table of rules. Words are said in bidding.c, cards are played
// inline, in state.h, and points are counted in points.h.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/points.h"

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
        s->played[card.seat] += ddz_past_face(facts, card);
        s->plays[card.seat] += card.ends_move;
        s->discard -= ddz_past_face(facts, card);
    }
}

static void take_options(const kb_options *chosen, ddz_state *s) {
    const ddz_options *options = ddz_options_of(chosen);
    s->pack = ddz_pack_of(chosen);
    s->cap = options->cap;
    s->seats = (uint8_t)chosen->seats;
    s->bidding = (uint8_t)(options->duel ? DDZ_BIDDING_DUEL : options->bidding);
    s->bans = (uint8_t)options->bans;
    s->doubling = (uint8_t)options->doubling;
    s->spring =
        options->spring && !s->discard && ddz_size(s->unseen) == (options->duel ? DDZ_ASIDE : 0);
    s->any_kickers = options->any_kickers;
    s->open = chosen->open;
    s->first_if_all_pass = options->first_if_all_pass;
    s->may_show = options->show;
    s->clumped = options->clumped;
    s->has_wild = options->wild;
    s->plain = !(options->doubling || options->show || options->wild || options->duel);
}

static void begin(const kb_setup *setup, kb_state *state) {
    const ddz_facts *facts = (const ddz_facts *)setup->facts;
    ddz_state *s = (ddz_state *)state;
    memset(s, 0, sizeof *s);
    place_cards(&setup->deal, facts, s);
    take_options(&setup->options, s);
    s->table = facts->table;
    s->turn = facts->turn;
    s->owner = facts->owner;
    s->landlord = facts->landlord;
    s->stake = facts->stake;
    s->bombs = facts->bombs;
    s->handicap = facts->handicap;
    s->caller = KB_NOBODY;
    memcpy(s->factor, facts->factor, sizeof s->factor);
    memcpy(s->shown, facts->shown, sizeof s->shown);
    *(ddz_in_bidding(s) ? &s->undrawn_wild : &s->wild) = facts->wild;
    if (ddz_awaits_doubling(setup))
        kb_ddz_open_doubling(s);
}

static int turn(const kb_state *state) {
    return ddz_of(state)->turn;
}

static int list_moves(const kb_state *state, kb_move *moves) {
    return ddz_list_moves(ddz_of(state), moves, KB_MAX_MOVES);
}

static int list_all_moves(const kb_state *state, kb_move *moves) {
    return ddz_list_moves(ddz_of(state), moves, KB_MAX_LEGAL_MOVES);
}

static bool long_moves(const kb_state *state) {
    return ddz_of(state)->has_wild || ddz_of(state)->any_kickers;
}

static int apply(kb_state *state, kb_move move) {
    return ddz_apply(state, move);
}

static void give_result(const kb_state *state, kb_result *result) {
    const ddz_state *s = ddz_of(state);
    *result = (kb_result){0};
    if (s->landlord == KB_NOBODY)
        return;
    bool won = ddz_landlord_won(s);
    int shared = ddz_shared_stake(s) << ddz_ended_in_spring(s), total = 0;
    for (int seat = ddz_next(s, s->landlord); seat != s->landlord; seat = ddz_next(s, seat)) {
        int points = ddz_peasant_stake(s, seat, shared);
        result->score[seat] = (float)!won;
        result->points[seat] = (float)(won ? -points : points);
        total += points;
    }
    result->score[s->landlord] = (float)won;
    result->points[s->landlord] = (float)(won ? total : -total);
}

static unsigned side(const kb_state *state, int seat) {
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s) || seat == s->landlord)
        return 1U << seat;
    return (1U << s->seats) - 1 - (1U << s->landlord);
}

static bool bidding(const kb_state *state) {
    return ddz_before_play(ddz_of(state));
}

const kb_rules kb_doudizhu_rules = {
    .state_size = sizeof(ddz_state),
    .has_stakes = true,
    .begin = begin,
    .turn = turn,
    .moves = list_moves,
    .all_moves = list_all_moves,
    .long_moves = long_moves,
    .apply = apply,
    .result = give_result,
    .side = side,
    .playout = kb_ddz_random_playout,
    .bidding = bidding,
};
