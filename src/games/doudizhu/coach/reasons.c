// Reasons for Dou Dizhu moves and bids.
#include "interface/coach.h"

#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/state.h"

#define CHAIN 5         // the fewest cards in a solo chain
#define FEW_TOP_CARDS 2 // this many twos and jokers are a reason to bid; fewer, to pass

static kb_reason reason_about(ddz_counts cards, const char *kind, const char *text) {
    kb_reason reason = kb_reason_of(kind, text);
    reason.count = ddz_faces(cards, reason.faces);
    return reason;
}

// The cards of a hand's bombs and rocket.
static ddz_counts bomb_cards(ddz_counts hand) {
    return ddz_at_least(hand, 4) * 4 + (ddz_has_rocket(hand) ? DDZ_JOKERS : 0);
}

// The ranks of a hand that are in some solo chain.
static ddz_ranks chain_ranks(ddz_counts hand) {
    ddz_ranks ranks = 0;
    for (ddz_ranks starts = ddz_run_starts(ddz_at_least(hand, 1), CHAIN); starts;)
        ranks |= ddz_run(ddz_pop_lowest(&starts), CHAIN);
    return ranks;
}

// Whether a seat on the mover's side, or else on the other, has one card left.
static bool has_last_card(const ddz_state *s, bool partner) {
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat))
        if (ddz_same_side(s, seat, s->turn) == partner && ddz_size(s->hand[seat]) == 1)
            return true;
    return false;
}

static bool is_solo(kb_move move) {
    return ddz_same_shape(move, DDZ_MOVE(DDZ_SOLO, 0, 1));
}

static bool partner_owns_table(const ddz_state *s) {
    return s->table && ddz_same_side(s, s->owner, s->turn);
}

static kb_reason reason_for_bid(ddz_counts hand, kb_move move) {
    ddz_counts top = (hand & ddz_above(DDZ_ACE) * 15) | bomb_cards(hand);
    if (move)
        return ddz_size(top) >= FEW_TOP_CARDS
                   ? reason_about(top, "strong_hand", KB_TR("you hold %s"))
                   : (kb_reason){0};
    if (!top)
        return kb_reason_of("no_top_card", KB_TR("you have no joker, no 2 and no bomb"));
    if (ddz_size(top) <= FEW_TOP_CARDS && !bomb_cards(hand))
        return reason_about(top, "few_top_cards",
                            KB_TR("you have no bomb, and above the ace only %s"));
    return (kb_reason){0};
}

static kb_reason reason_for_pass(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn];
    if (partner_owns_table(s))
        return kb_reason_of("partner_leads", KB_TR("the move to beat is your partner's"));
    if (!ddz_wilds(s, hand) && !ddz_higher_bodies(hand - bomb_cards(hand), s->table))
        return reason_about(bomb_cards(hand), "saves_bomb",
                            KB_TR("any answer would take cards from %s"));
    return (kb_reason){0};
}

// Kickers are left out of the count, so that it also holds where any cards may be kickers.
static kb_reason by_what_is_out(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    ddz_counts out = ddz_outstanding(s, s->turn);
    bool followed = false, bombed = false;
    for (int seat = 0; seat < s->seats; seat++) {
        ddz_counts cards = d->exact ? s->hand[seat] : out;
        int size = ddz_same_side(s, seat, s->turn) ? 0 : ddz_size(s->hand[seat]);
        if (size >= kb_min(ddz_size(ddz_cards_of(move)), 4) && ddz_wilds(s, cards))
            return (kb_reason){0};
        followed |= size >= ddz_size(ddz_cards_of(move)) && ddz_higher_bodies(cards, move);
        bombed |= size >= 4 ? ddz_bombs_over(cards, move) != 0 : size >= 2 && ddz_has_rocket(cards);
    }
    if (followed && !ddz_is_bomb(move))
        return (kb_reason){0};
    if (bombed)
        return ddz_is_bomb(move) ? (kb_reason){0}
                                 : kb_reason_of("needs_bomb", KB_TR("only a bomb can beat this"));
    if (move == DDZ_MOVE(DDZ_SOLO, DDZ_TWO, 1) && !((out | s->hand[s->turn]) & DDZ_JOKERS))
        return kb_reason_of("jokers_gone", KB_TR("they cannot beat this: both jokers are gone"));
    if (!ddz_higher_bodies(out, move) && !ddz_bombs_over(out, move) && !ddz_wilds(s, out))
        return kb_reason_of("highest", KB_TR("they cannot beat this: nothing higher is still out"));
    return kb_reason_of("cannot_follow",
                        KB_TR("they cannot beat this with the cards they have left"));
}

static kb_reason by_own_hand(const ddz_state *s, kb_move move) {
    ddz_counts hand = s->hand[s->turn], cards = ddz_cards_of(move);
    ddz_ranks strays = ddz_exactly(hand - bomb_cards(hand), 1) & ~chain_ranks(hand) &
                       ~ddz_above(DDZ_ACE) & ddz_at_least(cards, 1);
    if (ddz_legal_move_of(s, hand - cards, DDZ_PASS))
        return reason_about(hand - cards, "one_move_left", KB_TR("this leaves you one move: %s"));
    if (!s->table && !is_solo(move) && has_last_card(s, false))
        return kb_reason_of("no_solo", KB_TR("an opponent has one card left, so lead no solo"));
    if (!s->table && is_solo(move) && has_last_card(s, true))
        return kb_reason_of("feeds_partner", KB_TR("your partner has one card left"));
    if (strays && !ddz_wilds(s, hand))
        return reason_about(strays, "sheds_strays",
                            KB_TR("this sheds what fits no pair or chain: %s"));
    if (!s->table && ddz_count(cards, ddz_lowest(hand)) == ddz_count(hand, ddz_lowest(hand)))
        return kb_reason_of("sheds_lowest", KB_TR("this rids you of your lowest rank"));
    return (kb_reason){0};
}

static kb_reason reason_for(const kb_decision *d, kb_move move) {
    const ddz_state *s = ddz_of(d->state);
    if (ddz_in_bidding(s))
        return reason_for_bid(s->hand[s->turn], move);
    if (s->in_doubling || move == DDZ_SHOW)
        return (kb_reason){0};
    if (!move)
        return reason_for_pass(s);
    kb_reason reason = by_what_is_out(d, move);
    return reason.kind ? reason : by_own_hand(s, move);
}

// The bombs of which a move uses cards, unless it is one.
static ddz_counts broken_bombs(ddz_counts hand, kb_move move) {
    return ddz_is_bomb(move) ? 0 : bomb_cards(hand) - bomb_cards(hand - ddz_cards_of(move));
}

static bool breaks_only_chain(ddz_counts hand, kb_move move) {
    ddz_ranks chain = chain_ranks(hand);
    return chain && chain == ddz_run(ddz_lowest(chain), kb_popcount(chain)) &&
           ddz_length_of(move) < CHAIN && !chain_ranks(hand - ddz_cards_of(move));
}

static kb_reason reason_against(const kb_decision *d, kb_move move, kb_move better) {
    const ddz_state *s = ddz_of(d->state);
    ddz_counts hand = s->hand[s->turn];
    if (ddz_before_play(s) || move == DDZ_SHOW || better == DDZ_SHOW)
        return (kb_reason){0};
    if (broken_bombs(hand, move) && !broken_bombs(hand, better))
        return reason_about(broken_bombs(hand, move), "breaks_bomb", KB_TR("this breaks up %s"));
    if (!ddz_wilds(s, hand) && breaks_only_chain(hand, move) && !breaks_only_chain(hand, better))
        return kb_reason_of("breaks_chain", KB_TR("this breaks your only chain"));
    if (!better && partner_owns_table(s))
        return kb_reason_of("beats_partner", KB_TR("this beats your own partner"));
    if (is_solo(move) && !s->table && !is_solo(better) && has_last_card(s, false))
        return kb_reason_of("feeds_opponent", KB_TR("an opponent has one card left"));
    if (ddz_is_bomb(move) && !ddz_is_bomb(better))
        return kb_reason_of("spends_bomb", KB_TR("this spends a bomb and doubles the stake"));
    return (kb_reason){0};
}

const kb_coach kb_doudizhu_coach = {.reason_for = reason_for, .reason_against = reason_against};
