// A followed game in words, for its user.
#pragma once

#include "follow/follow.h"
#include "table/show.h"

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
// An entry that leads to `next` after the first `count`: what it means as one line, and a hash of
// the kinds of move that it makes.
bool kb_follow_describe(const kb_follower *follower, int count, const kb_follow_entry *entry,
                        const kb_follow_state *next, kb_text *out, uint64_t *sense,
                        kb_error *error);
// One of the readings that a question offers, with its kind.
void kb_follow_write_reading(const kb_follower *follower, kb_move move, const kb_style *style,
                             kb_text *out);
// Lines on the points or the places of the game. Nothing until it is over.
void kb_follow_write_outcome(const kb_follower *follower, const kb_style *style, kb_text *out);
