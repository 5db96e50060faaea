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

// A choice that a seat has to make.
typedef struct {
    const kb_state *state; // any world that fits the view
    bool exact;            // there is only one, so all of it may be read
    uint64_t played;       // the faces that the record's moves have shown, as bits
} kb_occasion;

typedef struct kb_coach {
    // What speaks for a legal move.
    kb_reason (*praise)(const kb_occasion *occasion, kb_move move);
    // What speaks against `move` but not against `better`. May be NULL.
    kb_reason (*blame)(const kb_occasion *occasion, kb_move move, kb_move better);
    // A card's suit is its face modulo this; 0 where suits do not matter.
    int suits;
} kb_coach;

static inline kb_reason kb_because(const char *kind, const char *text) {
    return (kb_reason){.kind = kind, .text = text};
}
