// The part of a game that tells what goes wrong after a move. The coach plays the move and a better
// one out in many deals, asks the game what happened in each, and reports what differs most.
#pragma once

#include "interface/game.h"

#define KB_MAX_MOTIFS 26

// What the bits of an event stand for.
typedef enum {
    KB_NO_DETAIL, // bit 0: it happened
    KB_CARDS,     // it happened to these cards; see kb_lessons.copies
    KB_AT_LEAST,  // the text is true of these numbers; the highest says most
    KB_AT_MOST,   // the same, but the lowest says most
    KB_PLY,       // it is true of the move with this index
} kb_detail;

// An explanation has at most one motif from each. The first is the bout or round in progress.
typedef enum { KB_NOW, KB_SOON, KB_LATER, KB_IN_THE_END } kb_period;

typedef enum { KB_HARM, KB_GAIN } kb_effect;

// Something that may come of a move.
typedef struct {
    const char *kind; // a short name, for programs
    kb_period period;
    kb_effect effect; // for the seat: a gain is told of the better move
    kb_detail detail;
    int weight;       // how much it teaches, from 1 to about 10
    const char *text; // a clause, marked with KB_TR; one %s stands for the detail
} kb_motif;

// What came of a motif in one game.
typedef struct {
    uint64_t bits;
    int plies; // the moves that it takes to see whether it happens
} kb_event;

// A game from the seat's choice on, to the end unless that is very far.
typedef struct {
    const kb_state *start;
    const kb_move *moves;
    int length, seat;
    kb_move played; // the move that is being explained, which need not be the first of these
} kb_sequel;

// A kind of mistake. Apps store `kind`, so it never changes.
typedef struct {
    const char *kind, *name; // the name is marked with KB_TR
} kb_mistake;

typedef struct kb_lessons {
    const kb_motif *motifs;
    int motif_count;
    int copies; // of a face: in a set of cards, face f has the bits from f * copies up
    // Fills in an event for each motif. They start as zeros.
    void (*observe)(const kb_sequel *sequel, kb_event *events);
    // What kind of mistake it is to prefer `move`, judged from what the mover sees.
    kb_mistake (*classify)(const kb_state *state, kb_move move, kb_move better);
} kb_lessons;

// The numbers from `low` to `high`, as far as they fit an event's bits.
static inline uint64_t kb_numbers(int low, int high) {
    high = kb_min(high, 62);
    return low <= high ? kb_bit(high + 1) - kb_bit(low) : 0;
}
