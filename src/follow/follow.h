// Follows a game that is played elsewhere, from the lines that one of its players types.
// docs/players/follow.md describes them. It prints nothing, and the same lines always give the same
// game. entries.h takes the lines in.
#pragma once

#include "follow/state.h"

#define KB_MAX_FOLLOWED_LINES 2000 // not counting those that were taken back

// A line that was taken in. Its texts are offsets into kb_follower.strings.
typedef struct {
    size_t line;
    size_t text;     // what it was last taken to mean
    const char *ask; // the key of the question that it answered; NULL if it was never read
    uint64_t sense;  // a hash of the kinds of move that it made
    bool legacy;     // as in kb_follow_context
} kb_follow_entry;

typedef struct {
    kb_follow_entry *items;
    int count;
    int made;     // so many are in the game, and the rest can be redone
    bool waiting; // the rest were set aside by a change, and a new line does not drop them
} kb_follow_entries;

// Read the fields freely; change them only through the functions here and in entries.h.
typedef struct {
    kb_setup setup; // the game and its options, with free order where it has that
    int seat;
    kb_style style; // of the entries' texts and of errors
    kb_follow_state now;
    kb_follow_state *before; // the state before each entry that is in the game
    kb_follow_entries entries;
    kb_text strings;
    kb_follow_entries other; // as they were before the last change, or after one that was undone
    enum { KB_NO_CHANGE, KB_CHANGE_MADE, KB_CHANGE_UNDONE } change;
    int replayed;            // how many entries the changes have read again
    kb_follow_state *undone; // of the record that was opened, the states that `undo` has left
    int undone_count;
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
bool kb_follow_open_record(kb_follower *follower, const char *text, int seat, kb_error *error);
void kb_follow_free(kb_follower *follower);

static inline const char *kb_follow_string(const kb_follower *follower, size_t offset) {
    return follower->strings.chars + offset;
}

// The state after the first `count` entries that are in the game.
static inline const kb_follow_state *kb_follow_after(const kb_follower *follower, int count) {
    return count == follower->entries.made ? &follower->now : &follower->before[count];
}

// The question after the first `count` entries that are in the game.
kb_follow_question kb_follow_ask_after(const kb_follower *follower, int count);

static inline kb_follow_question kb_follow_ask(const kb_follower *follower) {
    return kb_follow_ask_after(follower, follower->entries.made);
}

// For entries.c. Each sets a new state, whose record the caller frees in any case.

// What an entry would lead to after the first `count`.
bool kb_follow_read(const kb_follower *follower, int count, const kb_follow_entry *entry,
                    kb_follow_state *next, kb_error *error);
// The record that was opened, less its last move.
bool kb_follow_shorten(const kb_follower *follower, kb_follow_state *shorter, kb_error *error);

// Takes all but the first `count` entries out of the game. They can be redone.
void kb_follow_rewind(kb_follower *follower, int count);

// Whether, in a game that has started, the user may act, in turn or out of it, and nothing is left
// to name or to choose.
bool kb_follow_wants_advice(const kb_follower *follower);
