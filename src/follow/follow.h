// Follows a game that is played elsewhere, from the lines that one of its players types.
// docs/players/follow.md describes them. It prints nothing, and the same lines always give the same
// game.
#pragma once

#include "follow/state.h"

#define KB_MAX_ANSWERS 32
#define KB_MAX_FOLLOWED_LINES 2000 // not counting those that were taken back

// Read the fields freely; change them only through the functions below.
typedef struct {
    kb_setup setup; // the game and its options, with free order where it has that
    int seat;
    kb_lang lang;
    char *answers[KB_MAX_ANSWERS];
    kb_follow_state now;
    kb_follow_state *before; // the state before each line so far
    int lines;
    kb_text earlier; // the earlier parts of the file that was opened: see earlier.h
} kb_follower;

// What the user is asked to type next.
typedef struct {
    const char *key; // "hand", "draw", "move" and so on; NULL once the game is over
    char text[200];
    unsigned numbers;     // if the answer is one of a few, these as bits
    kb_readings readings; // to choose from, by their numbers from 1
} kb_follow_question;

// Both take the language from `error->lang`. Free the follower whether or not they succeed.
bool kb_follow_open(kb_follower *follower, const kb_setup *setup, int seat, kb_error *error);
// Goes on from the text of a record, as `seat` sees it. With KB_NOBODY that is the one seat whose
// hand the record shows, else the seat to move.
bool kb_follow_open_from(kb_follower *follower, const char *text, int seat, kb_error *error);
void kb_follow_free(kb_follower *follower);

kb_follow_question kb_follow_ask(const kb_follower *follower);

// Takes in an answer or what happened, or `undo` or `midway`. An empty line says that the others
// did nothing. A line that is refused changes nothing.
bool kb_follow_input(kb_follower *follower, const char *line, kb_error *error);

// The rest need a game that has started.

// Whether the user may act, in turn or out of it, and nothing is left to name or to choose.
bool kb_follow_wants_advice(const kb_follower *follower);
// The text to save, from which kb_follow_open_from goes on.
void kb_follow_write(const kb_follower *follower, kb_text *out);
