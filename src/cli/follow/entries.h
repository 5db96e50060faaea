// The commands of `kibitz follow` that list, redo and change what has been entered.
#pragma once

#include "cli/follow/session.h"

// If the line is `redo`, `mend`, `insert` or `drop` in any language, writes it as kb_follow_input
// reads it.
bool kb_follow_is_change(const char *line, kb_text *out);

// Prints the entries from number `first` on.
void kb_follow_print_entries(const kb_follow_session *session, int first);

// Says which entry waits, why, and what can be done. Nothing if none does.
void kb_follow_print_waiting(kb_follow_session *session);
