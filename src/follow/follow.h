// Follows a game that is played elsewhere, from the lines that one of its players types.
// docs/players/follow.md describes them. It prints nothing, and the same lines always give the same
// game.
#pragma once

#include "follow/state.h"
#include "table/show.h"

#define KB_MAX_ANSWERS 16
#define KB_MAX_FOLLOWED_LINES 2000 // not counting those that were taken back

// Read the fields freely; change them only through the functions below.
typedef struct {
    kb_setup setup; // the game and its options
    int seat;
    kb_lang lang;
    char *answers[KB_MAX_ANSWERS];
    kb_follow_state now;
    kb_follow_state *before; // the state before each line so far
    int lines;
    // Where no order of legal moves gives a round, the record starts again from the table. These
    // are the records that ended that way, as the comments in which a saved file keeps them.
    kb_text earlier;
} kb_follower;

// What the user is asked to type next.
typedef struct {
    const char *key; // "hand", "draw", "move" and so on; NULL once the game is over
    char text[200];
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

// Whether the user is to move, and has named all his cards.
bool kb_follow_wants_advice(const kb_follower *follower);
// The position to show and to advise on: the record, or a new one if cards that came out of turn
// lie on the table. The caller frees it.
bool kb_follow_position(const kb_follower *follower, kb_record *position, kb_error *error);
// The record, with such cards and any earlier records in comments, from which kb_follow_open_from
// takes them up again.
void kb_follow_write(const kb_follower *follower, kb_text *out);
// Puts the next earlier record of such a text in `part`, and moves the cursor past it. False if
// there is none.
bool kb_follow_next_part(const char **cursor, kb_text *part);

typedef struct {
    kb_viewer viewer;
    char names[KB_MAX_SEATS][32];
} kb_follow_viewer;

// Calls the seats "You", "Player 2" and so on.
void kb_follow_name_seats(const kb_follower *follower, const kb_style *style,
                          kb_follow_viewer *named);
// What the last line was taken to mean. Nothing before the game has started.
bool kb_follow_story(const kb_follower *follower, const kb_style *style, kb_text *out,
                     kb_error *error);
