#include "games/doudizhu/coach/facts.h"

#include "games/doudizhu/rules/points.h"

kb_reason kb_ddz_about_both(ddz_counts cards, ddz_counts second, const char *kind,
                            const char *text) {
    kb_reason reason = kb_reason_of(kind, text);
    reason.count = ddz_faces(cards, reason.faces);
    reason.second = ddz_faces(second, reason.faces + reason.count);
    reason.count += reason.second;
    return reason;
}

kb_reason kb_ddz_about(ddz_counts cards, const char *kind, const char *text) {
    return kb_ddz_about_both(cards, 0, kind, text);
}

int kb_ddz_stake_after(const kb_state *state, kb_move move) {
    const ddz_state *s = ddz_of(state);
    kb_state copy = {0};
    ddz_state *after = memcpy(&copy, s, sizeof *s);
    ddz_apply(&copy, move);
    if (ddz_in_bidding(s))
        return after->stake * (move ? s->seats - 1 : 1);
    after->spring = false;
    return ddz_points_at_stake(after, s->turn);
}

bool kb_ddz_raises_stake(const ddz_state *s, kb_move move) {
    return kb_ddz_stake_after((const kb_state *)s, move) > ddz_points_at_stake(s, s->turn);
}

ddz_counts kb_ddz_broken_bombs(ddz_counts hand, kb_move move) {
    return ddz_is_bomb(move) ? 0 : ddz_bomb_cards(hand) - ddz_bomb_cards(hand - ddz_cards_of(move));
}

ddz_ranks kb_ddz_chain_ranks(ddz_counts hand) {
    ddz_ranks ranks = 0;
    for (ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, 1), DDZ_CHAIN); starts;)
        ranks |= ddz_run(ddz_pop_lowest(&starts), DDZ_CHAIN);
    return ranks;
}

bool kb_ddz_is_down_to(const ddz_state *s, bool partner, int cards) {
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat))
        if (ddz_same_side(s, seat, s->turn) == partner && ddz_size(s->hand[seat]) == cards)
            return true;
    return false;
}

// Kickers are left out of the count, so that it also holds where any cards may be kickers.
static void add_answers(const ddz_state *s, ddz_counts cards, int size, kb_move move,
                        ddz_answers *to) {
    bool wild = ddz_wilds(s, cards);
    ddz_ranks bodies = wild ? kb_ddz_wild_bodies(s, cards, move) : ddz_higher_bodies(cards, move);
    ddz_ranks bombs = wild ? kb_ddz_wild_bombs(s, cards, move) : ddz_bombs_over(cards, move);
    to->follow |= !ddz_is_bomb(move) && size >= ddz_shape_size(move) && bodies;
    to->bomb |= size >= 4 ? bombs != 0 : size >= 2 && ddz_has_rocket(cards);
}

ddz_answers kb_ddz_answers_to(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    ddz_answers found = {0};
    for (int seat = 0; seat < s->seats; seat++) {
        bool open = d->exact || s->shown[seat];
        if (!ddz_same_side(s, seat, s->turn))
            add_answers(s, open ? s->hand[seat] : ddz_outstanding(s, s->turn),
                        ddz_size(s->hand[seat]), move, &found);
    }
    return found;
}

ddz_answers kb_ddz_answers_out(const ddz_state *s, kb_move move) {
    ddz_answers found = {0};
    add_answers(s, ddz_outstanding(s, s->turn), KB_MAX_CARDS, move, &found);
    return found;
}
