#include "games/doudizhu/coach/word_reasons.h"

#include "games/doudizhu/coach/plan.h"

#define FEW_TOP_CARDS 2  // this many twos and jokers are a reason to bid; fewer, to pass
#define MANY_TOP_CARDS 3 // and this many, with the wilds, to double or to show
#define FEW_TURNS 6      // of a plan: a reason to play for more
#define MANY_TURNS 8     // and not to

static ddz_counts top_cards(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn];
    return (hand & ddz_above(DDZ_ACE) * 15) | ddz_bomb_cards(hand) | ddz_wilds(s, hand);
}

static kb_reason by_strength(const ddz_state *s, int enough) {
    ddz_counts top = top_cards(s);
    int turns = kb_ddz_turns_after(s, DDZ_PASS);
    kb_reason reason = {0};
    if (top && turns <= FEW_TURNS)
        reason = kb_ddz_about(top, "strong_and_short",
                              KB_TR("you hold %s, and your hand plays out in %s turns"));
    else if (turns <= FEW_TURNS)
        reason = kb_reason_of("short_hand", KB_TR("your hand plays out in only %s turns"));
    if (reason.kind && turns > 1)
        return kb_with_number(reason, turns);
    if (ddz_size(top) < enough)
        return (kb_reason){0};
    return ddz_wilds(s, top)
               ? kb_ddz_about(top, "strong_wilds", KB_TR("with your wilds, you hold %s"))
               : kb_ddz_about(top, "strong_hand", KB_TR("you hold %s to win the lead with"));
}

// A hand with a wild may make a bomb of it, so it is never said to have none.
static kb_reason by_weakness(const ddz_state *s) {
    ddz_counts hand = s->hand[s->turn], top = top_cards(s);
    if (!top)
        return kb_reason_of("no_top_card", KB_TR("you have no joker, no 2 and no bomb"));
    if (ddz_size(top) <= FEW_TOP_CARDS && !ddz_bomb_cards(hand) && !ddz_wilds(s, hand))
        return kb_ddz_about(top, "few_top_cards",
                            KB_TR("you have no bomb, and above the ace only %s"));
    return (kb_reason){0};
}

// What speaks against a hand that has its share of high cards.
static kb_reason by_flaws(const ddz_state *s) {
    ddz_counts out = ddz_outstanding(s, s->turn) & ddz_above(DDZ_ACE) * 15;
    int turns = kb_ddz_turns_after(s, DDZ_PASS);
    if (turns >= MANY_TURNS)
        return kb_with_number(
            kb_reason_of("long_hand", KB_TR("your hand needs as many as %s turns to play out")),
            turns);
    if (ddz_size(out) > MANY_TOP_CARDS)
        return kb_ddz_about(out, "top_cards_out", KB_TR("too many high cards are not yours: %s"));
    return (kb_reason){0};
}

static kb_reason reason_not_to_bid(const ddz_state *s) {
    kb_reason weak = by_weakness(s);
    if (weak.kind)
        return weak;
    if (!ddz_is_duel(s) || !s->stake)
        return by_flaws(s);
    return kb_reason_of("takes_handicap", KB_TR("as the peasant you need not play all your cards"));
}

static kb_reason reason_not_to_double(const ddz_state *s) {
    if (!kb_ddz_raises_stake(s, DDZ_DOUBLE_MOVE))
        return kb_reason_of("capped", KB_TR("the stake has reached the cap already"));
    kb_reason weak = by_weakness(s);
    for (int seat = 0; !weak.kind && seat < s->seats; seat++)
        if (s->factor[seat] > 1 && !ddz_same_side(s, seat, s->turn))
            return kb_reason_of("they_doubled", KB_TR("an opponent has doubled"));
    return weak.kind ? weak : by_flaws(s);
}

kb_reason kb_ddz_reason_for_word(const ddz_state *s, kb_move move) {
    if (ddz_in_bidding(s))
        return move ? by_strength(s, FEW_TOP_CARDS) : reason_not_to_bid(s);
    if (!move)
        return reason_not_to_double(s);
    if (!kb_ddz_raises_stake(s, move))
        return (kb_reason){0};
    kb_reason strong = by_strength(s, MANY_TOP_CARDS);
    if (move != DDZ_SHOW || ddz_size(top_cards(s)) < MANY_TOP_CARDS)
        return strong;
    return kb_ddz_about(top_cards(s), "shows_strength",
                        KB_TR("an open hand doubles the stake, and you hold %s"));
}

kb_reason kb_ddz_reason_against_word(const ddz_state *s, kb_move move, kb_move better) {
    if (move == DDZ_ROB)
        return ddz_is_duel(s)
                   ? kb_reason_of("grows_handicap",
                                  KB_TR("a rob lets the peasant win with one more card left"))
                   : kb_reason_of("rob_doubles", KB_TR("a rob also doubles what you may lose"));
    if (move == DDZ_SHOW)
        return kb_reason_of("reveals_hand", KB_TR("this lets them play against your open cards"));
    if (ddz_in_bidding(s))
        return (kb_reason){0};
    if (!better && kb_ddz_raises_stake(s, move))
        return kb_reason_of("raises_loss", KB_TR("this also raises what you may lose"));
    if ((!move || better == DDZ_SHOW) && kb_ddz_raises_stake(s, better))
        return kb_reason_of("misses_stake", KB_TR("this gives up the chance to raise the stake"));
    return (kb_reason){0};
}
