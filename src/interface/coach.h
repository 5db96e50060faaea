// The part of a game that gives reasons for moves, and chances for the card counter. A reason is a
// fact that holds in every world that fits the mover's view, or else it states its chance. It is
// never something that he cannot see.
#pragma once

#include "interface/hand_sample.h"

#define KB_MAX_GROUPS 20

// {0} is no reason. Each %s of the text stands for the next that it has of these: the cards, the
// second list of cards, the number, and the chances.
typedef struct {
    const char *kind; // a short name, for programs
    const char *text; // marked with KB_TR
    uint8_t faces[KB_MAX_CARDS];
    int count, second; // how many cards there are, and how many of the last make the second list
    int number;        // 0 for none
    float chances[2];
    int chance_count;
    const char *caveat; // marked with KB_TR, and written after the text; may be NULL
} kb_reason;

// A position in which a seat has to choose a move.
typedef struct {
    const kb_state *state;       // any world that fits the view
    bool exact;                  // only one world fits, so its hidden cards may be read too
    uint64_t played;             // the faces that the record's moves have shown, as bits
    const kb_hand_sample *hands; // NULL if only certain reasons are wanted
} kb_decision;

// What a card counter should say beside its counts. All of it is public.
typedef struct {
    unsigned wilds;  // the faces that are wild, as bits
    uint64_t trumps; // and those that are trumps, where no two cards share a face
    int aside;       // how many of the unseen cards will never be in a hand
} kb_counter_notes;

// The chance that an opponent holds what beats a move, and that this needs no trump or bomb.
typedef struct {
    float chance, cheaply;
} kb_beaten;

typedef struct {
    float bomb, rocket;
} kb_bomb_odds;

// A way to play a hand out in few turns: a move for each, and the cards that need not be played.
typedef struct {
    kb_move groups[KB_MAX_GROUPS];
    uint8_t spare[KB_MAX_GROUPS];
    int turns, spare_count;
} kb_plan;

typedef struct kb_coach {
    // A reason to make a legal move.
    kb_reason (*reason_for)(const kb_decision *decision, kb_move move);
    // A reason against `move` that does not apply to `better`. May be NULL.
    kb_reason (*reason_against)(const kb_decision *decision, kb_move move, kb_move better);

    // A game with cards needs these.

    kb_counter_notes (*counter_notes)(const kb_state *state);
    // False for a legal move that nobody is to beat.
    bool (*beaten)(const kb_state *state, const kb_hand_sample *hands, kb_move move,
                   kb_beaten *beaten);
    kb_move kicker_bits; // those of a move that have no bearing on what beats it
    int face_bits;       // see kb_hand_sample
    int suits;           // a card's suit is its face modulo this; 0 where suits do not matter

    // The rest may be NULL.

    kb_bomb_odds (*bomb_odds)(const kb_state *state, const kb_hand_sample *hands, int seat);
    void (*plan)(const kb_state *state, int seat, kb_plan *plan);
    // What the mover stands to win or lose after the move, if nothing raises it later.
    int (*stake_after)(const kb_state *state, kb_move move);
} kb_coach;

static inline kb_reason kb_reason_of(const char *kind, const char *text) {
    return (kb_reason){.kind = kind, .text = text};
}

static inline kb_reason kb_with_number(kb_reason reason, int number) {
    reason.number = number;
    return reason;
}

static inline kb_reason kb_with_chance(kb_reason reason, float chance) {
    reason.chances[reason.chance_count++] = chance;
    return reason;
}
