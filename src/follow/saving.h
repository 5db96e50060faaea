// A followed game as the text of a file: its record, and in comments what a record cannot hold.
#pragma once

#include "follow/follow.h"

// As kb_follow_open_record, but with the lines in the comments.
bool kb_follow_open_from(kb_follower *follower, const char *text, int seat, kb_error *error);
// The text to save, of a game that has started.
void kb_follow_write(const kb_follower *follower, kb_text *out);
