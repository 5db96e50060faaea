// What the user sees during a game and must name: his draws, the kitty, a fact such as the wild
// rank, and a hand that is shown.
#pragma once

#include "follow/state.h"

// In the order in which they are asked for.
typedef enum {
    KB_ALL_NAMED,
    KB_UNNAMED_DRAW,
    KB_UNNAMED_KITTY,
    KB_UNNAMED_FACT,
    KB_UNNAMED_HAND,
} kb_unnamed;

kb_unnamed kb_follow_unnamed(const kb_follow_state *game, int seat);

// The slots of a seat's hand whose cards the record does not give.
uint64_t kb_follow_unnamed_slots(const kb_record *record, int seat);
// How many cards the seat has drawn and not yet named.
int kb_follow_unnamed_draws(const kb_follow_state *game, int seat);

// Moves past a plus, or the `draw1` or `kitty` of a record.
bool kb_follow_skip_draw(const char **cursor);
// Reads the cards that the user drew or, if they are all named, the kitty. A `?` leaves the kitty
// unnamed. Cards that were known before they were taken, such as the face-up trump, may be named.
bool kb_follow_name_cards(const kb_line_reader *r, const char *typed);
// Whether the text starts with the word for a fact, as in `wild 7`.
bool kb_follow_gives_fact(const kb_line_reader *r, const char *typed);
// Reads the fact, with or without its word.
bool kb_follow_name_fact(const kb_line_reader *r, const char *typed);
// Reads the hand that the mover is showing, and records that he does.
bool kb_follow_name_shown(const kb_line_reader *r, const char *typed);

// Takes back the fact or the cards that were named last or, if there are none, the last move.
bool kb_follow_take_back(kb_follow_state *game, int seat, kb_error *error);
