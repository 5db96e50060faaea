// What is said before the first lead: the bidding, the doubling, and showing a hand.
#include "games/doudizhu/rules/state.h"

int kb_ddz_sayings(const ddz_state *s, kb_move *moves) {
    int count = 0;
    if (s->in_doubling) {
        moves[count++] = DDZ_DOUBLE_MOVE;
        if (s->doubling == DDZ_DOUBLE_SUPER)
            moves[count++] = DDZ_SUPER_MOVE;
    } else if (ddz_calls_and_robs(s)) {
        moves[count++] = s->stake ? DDZ_ROB : DDZ_CALL;
    } else {
        for (int bid = s->stake + 1; bid <= DDZ_TOP_BID; bid++)
            moves[count++] = DDZ_MOVE(DDZ_BID, bid, 0);
    }
    moves[count++] = DDZ_PASS;
    return count;
}

void kb_ddz_open_doubling(ddz_state *s) {
    s->in_doubling = s->doubling != DDZ_DOUBLE_OFF;
    s->turn = (int8_t)(s->in_doubling ? ddz_next(s, s->landlord) : s->landlord);
}

static int give_factor(ddz_state *s, kb_move move) {
    s->factor[s->turn] = (uint8_t)(move ? ddz_rank_of(move) : 1);
    int next = ddz_next(s, s->turn);
    bool doubled = (s->factor[0] | s->factor[1] | s->factor[2]) > 1;
    if (next == s->landlord && s->doubling == DDZ_DOUBLE_REDOUBLE && !doubled)
        s->factor[next] = 1;
    s->in_doubling = !s->factor[s->landlord];
    return s->in_doubling ? next : s->landlord;
}

static bool duel_is_settled(const ddz_state *s) {
    if (s->spoken == 1)
        return false;
    // Only the first seat's call can be robbed, and then every word so far has raised the stake.
    int robs = s->stake - DDZ_DUEL_STAKE;
    return robs != s->spoken - 1 || robs == DDZ_DUEL_ROBS;
}

// Who speaks after the seat that just has, or KB_NOBODY if the bidding is over.
static int next_bidder(const ddz_state *s) {
    if (ddz_is_duel(s))
        return duel_is_settled(s) ? KB_NOBODY : ddz_next(s, s->turn);
    if (s->bidding == DDZ_BIDDING_ROB && s->spoken >= DDZ_SEATS)
        return s->spoken == DDZ_SEATS && s->owner != s->caller ? s->caller : KB_NOBODY;
    if (s->stake == DDZ_TOP_BID || s->passes == (s->stake ? DDZ_SEATS - 1 : DDZ_SEATS) ||
        (s->bidding == DDZ_BIDDING_ONCE && s->spoken == DDZ_SEATS))
        return KB_NOBODY;
    return ddz_next(s, s->turn);
}

static void take_kitty(ddz_state *s) {
    s->landlord = s->owner;
    s->owner = KB_NOBODY;
    s->hand[s->landlord] += s->kitty;
    s->kitty -= s->missed;
    s->missed = 0;
    s->known[s->landlord] += s->kitty;
    s->wild = s->undrawn_wild;
    s->undrawn_wild = 0;
    s->handicap = (uint8_t)(ddz_is_duel(s) ? s->stake - DDZ_DUEL_STAKE + 1 : 0);
    kb_ddz_open_doubling(s);
}

static int stake_after(const ddz_state *s, kb_move move) {
    if (move == DDZ_CALL)
        return ddz_is_duel(s) ? DDZ_DUEL_STAKE : 1;
    if (move == DDZ_ROB)
        return ddz_is_duel(s) ? s->stake + 1 : 2 * s->stake;
    return ddz_rank_of(move);
}

static void bid(ddz_state *s, kb_move move) {
    s->spoken++;
    s->passes = move ? 0 : s->passes + 1;
    if (move) {
        s->caller = s->stake ? s->caller : s->turn;
        s->bid[s->turn] = s->stake = (uint8_t)stake_after(s, move);
        s->owner = s->turn;
    }
    int next = next_bidder(s);
    if (next == KB_NOBODY && !s->stake && s->first_if_all_pass) {
        s->owner = (int8_t)ddz_next(s, s->turn); // each seat has spoken once
        s->stake = (uint8_t)stake_after(s, DDZ_CALL);
    }
    s->turn = (int8_t)next;
    if (next == KB_NOBODY && s->stake)
        take_kitty(s);
}

int kb_ddz_say(ddz_state *s, kb_move move) {
    if (ddz_in_bidding(s)) {
        bid(s, move);
    } else if (s->in_doubling) {
        s->turn = (int8_t)give_factor(s, move);
    } else {
        s->shown[s->turn] = DDZ_SHOW_FACTOR;
        s->known[s->turn] = s->hand[s->turn];
    }
    return s->turn;
}
