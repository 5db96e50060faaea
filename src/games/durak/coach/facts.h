// What the mover knows of a Durak position, for the reasons of attack and defence alike.
#pragma once

#include "games/durak/rules/rules.h"
#include "interface/coach.h"

// A reason that names cards, and one that names two lists of them.
kb_reason kb_durak_about(uint64_t cards, const char *kind, const char *text);
kb_reason kb_durak_about_both(uint64_t cards, uint64_t second, const char *kind, const char *text);

uint64_t kb_durak_surely_holds(const kb_decision *d, int seat);
uint64_t kb_durak_may_hold(const kb_decision *d, int seat);

// Whether everyone saw the cards go from the table into a hand. A trump may only have been shown.
bool kb_durak_picked_up(const kb_decision *d, uint64_t cards);

// The cards that the throwers surely hold, and that a cover would let in.
uint64_t kb_durak_invited_by(const kb_decision *d, kb_move move);

// The cheapest cards of a hand that cover all the targets, or none if it cannot.
uint64_t kb_durak_covers(const durak_state *s, uint64_t hand, uint64_t targets);

// As kb_coach.beaten. The defender has to beat the cards that lie open too.
bool kb_durak_beaten(const kb_state *state, const kb_hand_sample *hands, kb_move move,
                     kb_beaten *beaten);

// The plain cards of a hand that have another of their rank beside them.
static inline uint64_t durak_paired(const durak_state *s, uint64_t hand) {
    uint64_t plain = hand & ~durak_trumps(s), paired = 0;
    for (uint64_t rest = plain; rest;) {
        uint64_t card = kb_bit(kb_pop_lowest(&rest));
        paired |= plain & ~card & durak_same_ranks(card);
    }
    return paired;
}
