#include "games/doudizhu/coach/mistakes.h"

#include "games/doudizhu/coach/facts.h"
#include "games/doudizhu/heuristics/planning.h"
#include "games/doudizhu/heuristics/sorting.h"

// A word of the bidding or the doubling is greater the more it stakes, and the pass is 0.
static kb_mistake in_words(const ddz_state *s, kb_move move, kb_move better) {
    if (move == DDZ_SHOW)
        return (kb_mistake){"wrong_show", KB_TR("Showing too weak a hand")};
    if (better == DDZ_SHOW || (!ddz_in_bidding(s) && move < better))
        return (kb_mistake){"missed_raise", KB_TR("Not raising the stake")};
    if (!ddz_in_bidding(s))
        return (kb_mistake){"wrong_double", KB_TR("Doubling on too weak a hand")};
    return move > better ? (kb_mistake){"overbid", KB_TR("Bidding too boldly")}
                         : (kb_mistake){"underbid", KB_TR("Bidding too timidly")};
}

// The turns that the mover's hand takes if this is the first of them.
static int turns_with(const ddz_state *s, kb_move move) {
    ddz_counts left = s->hand[s->turn] - ddz_cards_of(move);
    return (move != DDZ_PASS) + ddz_turns(kb_ddz_planned_hand(s, s->turn, left), s->bans);
}

static int bombs_broken(const ddz_state *s, kb_move move) {
    ddz_counts hand = s->hand[s->turn], left = hand - ddz_cards_of(move);
    return ddz_is_bomb(move) ? 0 : ddz_size(ddz_bomb_cards(hand) - ddz_bomb_cards(left));
}

static kb_mistake in_choice_of_cards(const ddz_state *s, kb_move move, kb_move better) {
    bool alike = ddz_same_shape(move, better);
    if (alike && ddz_rank_of(move) == ddz_rank_of(better))
        return (kb_mistake){"wrong_kicker", KB_TR("The wrong kicker")};
    if (!s->table)
        return (kb_mistake){"wrong_lead", KB_TR("The wrong lead")};
    if (!better)
        return (kb_mistake){"needless_beat", KB_TR("Beating instead of passing")};
    return ddz_rank_of(move) > ddz_rank_of(better)
               ? (kb_mistake){"too_high", KB_TR("Playing too high")}
               : (kb_mistake){"too_low", KB_TR("Playing too low")};
}

kb_mistake kb_ddz_classify(const kb_state *state, kb_move move, kb_move better) {
    const ddz_state *s = ddz_of(state);
    if (ddz_before_play(s) || move == DDZ_SHOW || better == DDZ_SHOW)
        return in_words(s, move, better);
    if (!better && ddz_same_side(s, s->owner, s->turn))
        return (kb_mistake){"beat_partner", KB_TR("Beating your partner")};
    if (ddz_is_bomb(move) != ddz_is_bomb(better))
        return ddz_is_bomb(move) ? (kb_mistake){"wasted_bomb", KB_TR("Bombing at the wrong time")}
                                 : (kb_mistake){"missed_bomb", KB_TR("Holding a bomb back")};
    if (!move)
        return (kb_mistake){"needless_pass", KB_TR("Passing instead of beating")};
    if (ddz_wilds(s, ddz_cards_of(move)) > ddz_wilds(s, ddz_cards_of(better)))
        return (kb_mistake){"wasted_wild", KB_TR("Spending a wild too soon")};
    if (bombs_broken(s, move) > bombs_broken(s, better) ||
        turns_with(s, move) > turns_with(s, better))
        return (kb_mistake){"broken_hand", KB_TR("Breaking up a combination")};
    return in_choice_of_cards(s, move, better);
}
