#include "games/doudizhu/heuristics/bidding.h"

#include "games/doudizhu/heuristics/planning.h"
#include "games/doudizhu/heuristics/sorting.h"

enum {
    RED_VALUE = 5,
    BLACK_VALUE = 4,
    TWO_VALUE = 3,
    ACE_VALUE = 1,
    BOMB_VALUE = 4,
    TURN_VALUE = -2,
};

// How much more a hand must be worth than in the standard game.
enum { CLUMPED_EXTRA = 7, DUEL_EXTRA = 4, WILD_EXTRA = 4 };

// The least values, from games between copies of this player. A seat doubles where it wins more
// often than not, and shows or doubles twice over where it seldom loses.
static const int value_for_bid[DDZ_TOP_BID] = {-5, -3, -1};
// Among three and in the duel; with few bombs and with many; as a peasant and as the landlord.
static const int value_for_double[2][2][2] = {{{1, -3}, {-4, 1}}, {{4, -10}, {-3, -7}}};
enum {
    SUPER_MARGIN = 6,
    SHOW_MARGIN = 10,
    DUEL_CALL_VALUE = -10,
    HANDICAP_VALUE = 2, // for each card
};

int kb_ddz_high_cards(ddz_counts hand) {
    return RED_VALUE * ddz_count(hand, DDZ_RED_JOKER) +
           BLACK_VALUE * ddz_count(hand, DDZ_BLACK_JOKER) + TWO_VALUE * ddz_count(hand, DDZ_TWO) +
           ACE_VALUE * ddz_count(hand, DDZ_ACE) +
           BOMB_VALUE * kb_popcount(ddz_bombs_over(hand, DDZ_PASS));
}

int kb_ddz_hand_value(const ddz_state *s, int seat) {
    ddz_counts hand = kb_ddz_cast_wilds(s, s->hand[seat]);
    return kb_ddz_high_cards(hand) + TURN_VALUE * ddz_turns(hand, s->bans) -
           CLUMPED_EXTRA * s->clumped - DUEL_EXTRA * ddz_is_duel(s) - (s->wild ? WILD_EXTRA : 0);
}

// By how much the mover's hand is better than it must be to double.
static int doubling_margin(const ddz_state *s) {
    bool landlord = s->turn == s->landlord;
    int handicap = HANDICAP_VALUE * s->handicap;
    int least = value_for_double[ddz_is_duel(s)][s->clumped || s->has_wild][landlord];
    return kb_ddz_hand_value(s, s->turn) - least + (landlord ? -handicap : handicap);
}

bool kb_ddz_wants_to_show(const ddz_state *s) {
    return doubling_margin(s) >= SHOW_MARGIN;
}

static kb_move choose_factor(const ddz_state *s) {
    int margin = doubling_margin(s);
    if (margin >= SUPER_MARGIN && s->doubling == DDZ_DOUBLE_SUPER)
        return DDZ_SUPER_MOVE;
    return margin >= 0 ? DDZ_DOUBLE_MOVE : DDZ_PASS;
}

// Each rob gives the peasant one more card of handicap, and shows another good hand.
static kb_move choose_in_duel(const ddz_state *s, int value) {
    if (!s->stake)
        return value >= DUEL_CALL_VALUE ? DDZ_CALL : DDZ_PASS;
    int robs = s->stake - DDZ_DUEL_STAKE + 1;
    return value >= DUEL_CALL_VALUE + 2 * HANDICAP_VALUE * robs ? DDZ_ROB : DDZ_PASS;
}

kb_move kb_ddz_choose_bid(const ddz_state *s) {
    if (s->in_doubling)
        return choose_factor(s);
    int value = kb_ddz_hand_value(s, s->turn), bid = 0;
    if (ddz_is_duel(s))
        return choose_in_duel(s, value);
    while (bid < DDZ_TOP_BID && value >= value_for_bid[bid])
        bid++;
    if (s->bidding != DDZ_BIDDING_ROB)
        return bid > s->stake ? DDZ_MOVE(DDZ_BID, bid, 0) : DDZ_PASS;
    if (!s->stake)
        return bid ? DDZ_CALL : DDZ_PASS;
    // Each rob doubles the stake, and shows another good hand.
    return bid > kb_min(s->stake, DDZ_TOP_BID - 1) ? DDZ_ROB : DDZ_PASS;
}
