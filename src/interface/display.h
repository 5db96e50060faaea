// The part of a game that shows a position to a person or an app. `viewer` is a seat, or KB_NOBODY
// for a spectator. Callers pass a world sampled from the viewer's view, never the true state, and
// only what the viewer can see of it is shown: under open=on, everything.
#pragma once

#include "interface/notation.h"
#include <jansson.h>

// An option that a menu offers. Its texts are marked with KB_TR.
typedef struct {
    const char *option, *label;
    const char *values[4]; // a label for each of the option's words; NULL: the word itself
} kb_house_rule;

// What an app needs to offer or show a move without knowing the rules.
typedef struct {
    const char *kind; // marked with KB_TR
    int count;
    uint8_t faces[KB_MAX_CARDS]; // the cards that leave the mover's hand
    int target;                  // the card on the table that they are played on, or KB_UNSEEN
} kb_move_facts;

// A game so far, for kb_display.suits. Unlike all else here, it has the hidden cards too.
typedef struct {
    const char *key;       // settles the suits
    const kb_deal *named;  // the deal, with its `?`s
    const kb_setup *start; // with placeholders for those
    const kb_move *moves;
    int count;
    const kb_state *state; // where the moves lead
    unsigned open_hands;   // the seats whose whole hands the viewer sees, as bits
} kb_suits_query;

typedef struct kb_display {
    // The table as lines of text. `names` has one for each seat.
    void (*draw)(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out);
    // One line on what the mover does with `move` from `state`, such as
    // "Bot: covers 6♠ with 7♠", and a line for each public thing that follows from it.
    void (*narrate)(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out);
    // A few lines on the goal and on how to type a move, marked with KB_TR.
    const char *help;
    // The game's own fields of the `state` reply, as a new object.
    json_t *(*describe)(const kb_state *state, int viewer);

    // The rest may be NULL.

    // The game's name in a menu, marked with KB_TR.
    const char *title;
    // Ends with a NULL option. `open` is offered for every game with cards.
    const kb_house_rule *house_rules;
    // `facts` starts with no cards and no target. It must not look at the mover's hand.
    void (*explain)(const kb_state *state, kb_move move, kb_move_facts *facts);
    // Where the rules know no suits: the `suits` of the `state` reply, as a new object.
    json_t *(*suits)(const kb_suits_query *query);
} kb_display;
