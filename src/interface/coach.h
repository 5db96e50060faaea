// The part of a game that gives reasons for moves. A reason is a fact that holds in every world
// that fits the mover's view: never a guess, and never something that he cannot see.
#pragma once

#include "interface/game.h"

// {0} is no reason.
typedef struct {
    const char *kind; // a short name, for programs
    const char *text; // marked with KB_TR; one %s may stand for the cards
    uint8_t faces[KB_MAX_CARDS];
    int count;
} kb_reason;

// A position in which a seat has to choose a move.
typedef struct {
    const kb_state *state; // any world that fits the view
    bool exact;            // only one world fits, so its hidden cards may be read too
    uint64_t played;       // the faces that the record's moves have shown, as bits
} kb_decision;

// What a card counter should say beside its counts. All of it is public.
typedef struct {
    unsigned wilds; // the faces that are wild, as bits
    int aside;      // how many of the unseen cards will never be in a hand
} kb_counter_notes;

typedef struct kb_coach {
    // A reason to make a legal move.
    kb_reason (*reason_for)(const kb_decision *decision, kb_move move);
    // A reason against `move` that does not apply to `better`. May be NULL.
    kb_reason (*reason_against)(const kb_decision *decision, kb_move move, kb_move better);
    // May be NULL.
    kb_counter_notes (*counter_notes)(const kb_state *state);
    // A card's suit is its face modulo this; 0 where suits do not matter.
    int suits;
} kb_coach;

static inline kb_reason kb_reason_of(const char *kind, const char *text) {
    return (kb_reason){.kind = kind, .text = text};
}
