// What each kind of reason claims, judged with all cards open and, where that can be done, by the
// rules' own lists of moves.
#pragma once

#include "interface/coach.h"
#include "support/records.h"

// What a reason is about. `state` is the true one, or any other that fits the mover's view.
typedef struct {
    const kb_record *record;
    const kb_rules *rules;
    const kb_state *state;
    kb_state after;
    int seat;
    kb_move move, better;
    const kb_reason *reason;
    kb_move moves[KB_MAX_MOVES];
    int count;
} claim;

// Returns `truth` if the claim is of that kind. A kind that no checker knows counts as untrue.
#define KIND(name, truth)                                                                          \
    do {                                                                                           \
        if (strcmp(c->reason->kind, name) == 0)                                                    \
            return truth;                                                                          \
    } while (0)

// The cards of the reason's first or second list, as a hand of its game.
uint64_t named_cards(const claim *c, bool second);

bool holds_in_durak(const claim *c);
bool holds_in_doudizhu(const claim *c);

// Whether it is so in this deal, of what the reason's chance number `which` is about. For a card
// that is yet to be drawn, that is the deck's next.
bool happens_in_durak(const claim *c, int which);
bool happens_in_doudizhu(const claim *c);

// Whether an opponent has a legal way to beat all that the move leaves him to beat.
bool is_beaten_in_durak(const kb_rules *rules, const kb_state *state, kb_move move, bool cheaply);
bool is_beaten_in_doudizhu(const kb_state *state, kb_move move, bool cheaply);
