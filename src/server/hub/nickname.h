// What people type for others to read: nicknames, the names of devices, and chat.
#pragma once

#include "server/hub/state.h"

// Reads a field that is one line of at most `most` characters, trimmed, into 4 * most + 1 bytes.
// Leaves `line` alone if the message has none. False, with no error set, if it is anything else.
bool kb_read_line_of_text(const kb_call *call, const char *key, int most, char *line);

// The same for `nickname`.
bool kb_read_nickname(const kb_call *call, char *nickname, kb_error *error);

// Adds a number to a nickname that anyone in the room but `person` goes by, in any letter case.
// `stored` is the room's own, or the next.
void kb_make_nickname_distinct(const kb_room *room, const kb_stored_room *stored,
                               const char *person, char *nickname);
