// A hand as the nets are told of it: as `rules` plans it, with each wild as the rank where it does
// most good, and without the cards that a duel's peasant need not play.
#pragma once

#include "games/doudizhu/heuristics/planning.h"
#include "games/doudizhu/heuristics/sorting.h"

typedef struct {
    ddz_counts cards;
    ddz_sorting sorting;
} ddz_plan;

static inline ddz_plan ddz_plan_of(const ddz_state *s, int seat, ddz_counts hand) {
    if (ddz_wilds(s, hand) || s->handicap)
        hand = ddz_is_out(s, seat, hand) ? 0 : kb_ddz_planned_hand(s, seat, hand);
    return (ddz_plan){hand, kb_ddz_sort(hand, s->bans)};
}

// The plan of what the mover's `move` leaves, given that of his hand. Casting wilds is slow, so
// they stay as they are unless it plays one.
KB_INLINE ddz_plan ddz_plan_after(const ddz_state *s, ddz_plan plan, kb_move move) {
    ddz_counts cards = ddz_cards_of(move);
    if (!cards)
        return plan;
    if (ddz_wilds(s, cards) || ddz_handicap_of(s, s->turn))
        return ddz_plan_of(s, s->turn, s->hand[s->turn] - cards);
    plan.cards -= cards;
    kb_ddz_sorting_remove(&plan.sorting, move, s->bans);
    return plan;
}

KB_INLINE ddz_counts ddz_naturals(const ddz_state *s, ddz_counts cards) {
    return cards - ddz_wilds(s, cards);
}
