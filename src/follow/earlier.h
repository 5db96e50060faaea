// Release 0.1.0 started a record again where strict order could not give a bout, and kept the
// records that ended that way in the same file, each as a comment of one line.
#pragma once

#include "base/text.h"

// Puts the next such record of a text in `part`, and moves the cursor past it. False if there is
// none.
bool kb_follow_next_part(const char **cursor, kb_text *part);

// Adds all those comments of a text to `comments`. False if there is no memory.
bool kb_follow_keep_parts(const char *text, kb_text *comments);

// Puts the last record in the first `length` bytes of those in `part`, and returns where its
// comment starts.
size_t kb_follow_last_part(const kb_text *comments, size_t length, kb_text *part);
