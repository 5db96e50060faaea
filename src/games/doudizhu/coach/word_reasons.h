// Reasons for what is said before the first lead: bids, robs, doubles and `show`. Those for moves
// of cards use its helpers too.
#pragma once

#include "games/doudizhu/rules/points.h"
#include "interface/coach.h"

static inline kb_reason ddz_reason_about(ddz_counts cards, const char *kind, const char *text) {
    kb_reason reason = kb_reason_of(kind, text);
    reason.count = ddz_faces(cards, reason.faces);
    return reason;
}

// The cards of a hand's natural bombs, four wilds and rocket.
static inline ddz_counts ddz_bomb_cards(ddz_counts hand) {
    return ddz_at_least(hand, 4) * 4 + (ddz_has_rocket(hand) ? DDZ_JOKERS : 0);
}

// Whether the mover stands to win or lose more after the move; under a cap he may not.
static inline bool ddz_raises_stake(const ddz_state *s, kb_move move) {
    ddz_state after = *s;
    ddz_play(&after, move);
    after.spring = false;
    return ddz_points_at_stake(&after, s->turn) > ddz_points_at_stake(s, s->turn);
}

// As kb_coach's, in the bidding and the doubling, and where either move is `show`.
kb_reason kb_ddz_reason_for_word(const ddz_state *s, kb_move move);
kb_reason kb_ddz_reason_against_word(const ddz_state *s, kb_move move, kb_move better);
