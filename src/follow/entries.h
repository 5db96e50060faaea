// The list of what the user has entered: adding to it, undo and redo, and changing an earlier
// entry. After a change the later entries are read again for as long as each means what it meant.
// The first that does not waits, with all after it, until it is changed, dropped or redone.
#pragma once

#include "follow/follow.h"

#define KB_MAX_REPLAYED_LINES 20000 // by all the changes of one game

// Takes in an answer, what happened, `midway`, `undo`, `redo`, `mend N LINE`, `insert N LINE`,
// `drop N`, or `drop` for all entries that wait. An empty line, or a dot as LINE, says that the
// others did nothing. A line that is refused changes nothing.
bool kb_follow_input(kb_follower *follower, const char *line, kb_error *error);
// The same for a line that release 0.1.0 took in. If it is refused now, it waits.
bool kb_follow_restore(kb_follower *follower, const char *line, kb_error *error);

// Adds a folded line to those that wait; `undo` takes the last of them back.
bool kb_follow_set_aside(kb_follower *follower, const char *line, bool legacy, kb_error *error);

bool kb_follow_can_undo(const kb_follower *follower);
bool kb_follow_can_redo(kb_follower *follower);

// The entries to list: those in the game, and those that wait.
static inline int kb_follow_listed(const kb_follower *follower) {
    return follower->entries.waiting ? follower->entries.count : follower->entries.made;
}

// Whether the first entry that waits would mean now what it meant. If not, says why.
bool kb_follow_check_waiting(kb_follower *follower, kb_error *error);
