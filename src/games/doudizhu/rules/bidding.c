// The bidding: its legal moves, and how it ends with a landlord.
#include "games/doudizhu/rules/state.h"

int kb_ddz_bids(const ddz_state *s, kb_move *moves) {
    int count = 0;
    if (s->bidding == DDZ_BIDDING_ROB)
        moves[count++] = s->stake ? DDZ_ROB : DDZ_CALL;
    else
        for (int bid = s->stake + 1; bid <= DDZ_TOP_BID; bid++)
            moves[count++] = DDZ_MOVE(DDZ_BID, bid, 0);
    moves[count++] = DDZ_PASS;
    return count;
}

// Who speaks after the seat that just has, or KB_NOBODY if the bidding is over.
static int next_speaker(const ddz_state *s) {
    if (s->bidding == DDZ_BIDDING_ROB && s->spoken >= DDZ_SEATS)
        return s->spoken == DDZ_SEATS && s->owner != s->caller ? s->caller : KB_NOBODY;
    if (s->stake == DDZ_TOP_BID || s->passes == (s->stake ? DDZ_SEATS - 1 : DDZ_SEATS))
        return KB_NOBODY;
    return ddz_next(s, s->turn);
}

static void take_kitty(ddz_state *s) {
    s->landlord = s->turn = s->owner;
    s->owner = KB_NOBODY;
    s->hand[s->landlord] += s->kitty;
    s->kitty -= s->missed;
    s->missed = 0;
    s->known[s->landlord] += s->kitty;
}

int kb_ddz_bid(ddz_state *s, kb_move move) {
    s->spoken++;
    s->passes = move ? 0 : s->passes + 1;
    if (move) {
        s->caller = s->stake ? s->caller : s->turn;
        s->stake = move == DDZ_ROB ? 2 * s->stake : move == DDZ_CALL ? 1 : ddz_rank_of(move);
        s->bid[s->turn] = s->stake;
        s->owner = s->turn;
    }
    s->turn = (int8_t)next_speaker(s);
    if (s->turn == KB_NOBODY && s->stake)
        take_kitty(s);
    return s->turn;
}
