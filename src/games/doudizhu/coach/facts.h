// What the mover knows of a Dou Dizhu position, for all kinds of reason.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/coach.h"

#define DDZ_CHAIN 5 // the fewest cards in a solo chain

// A reason that names cards, and one that names two lists of them.
kb_reason kb_ddz_about(ddz_counts cards, const char *kind, const char *text);
kb_reason kb_ddz_about_both(ddz_counts cards, ddz_counts second, const char *kind,
                            const char *text);

// As kb_coach.stake_after. In the bidding it is taken that nobody will bid again.
int kb_ddz_stake_after(const kb_state *state, kb_move move);

// Whether the mover stands to win or lose more after the move; under a cap he may not.
bool kb_ddz_raises_stake(const ddz_state *s, kb_move move);

// The bombs of which a move uses cards, unless it is one.
ddz_counts kb_ddz_broken_bombs(ddz_counts hand, kb_move move);

// The ranks of a hand that are in some solo chain.
ddz_ranks kb_ddz_chain_ranks(ddz_counts hand);

// Whether another seat on the mover's side, or else on the other, holds just so many cards.
bool kb_ddz_is_down_to(const ddz_state *s, bool partner, int cards);

// What the opponents may be able to do about a move.
typedef struct {
    bool follow, bomb;
} ddz_answers;

ddz_answers kb_ddz_answers_to(const kb_decision *d, kb_move move);
// The same if one of them held all the cards that are out.
ddz_answers kb_ddz_answers_out(const ddz_state *s, kb_move move);

// The cards of a hand's natural bombs, four wilds and rocket.
static inline ddz_counts ddz_bomb_cards(ddz_counts hand) {
    return ddz_at_least(hand, 4) * 4 + (ddz_has_rocket(hand) ? DDZ_JOKERS : 0);
}

static inline bool ddz_is_solo(kb_move move) {
    return ddz_same_shape(move, DDZ_MOVE(DDZ_SOLO, 0, 1));
}

static inline bool ddz_is_pair(kb_move move) {
    return ddz_same_shape(move, DDZ_MOVE(DDZ_PAIR, 0, 1));
}

static inline bool ddz_partner_owns_table(const ddz_state *s) {
    return s->table && ddz_same_side(s, s->owner, s->turn);
}

static inline int ddz_wilds_in(const ddz_state *s, kb_move move) {
    return ddz_size(ddz_wilds(s, ddz_cards_of(move)));
}
