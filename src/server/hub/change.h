// Preparing a change to a room, and queueing it for the next transaction.
#pragma once

#include "server/hub/state.h"

// A copy of the room to change, and then to commit or drop. NULL after a failure.
kb_change *kb_change_begin(kb_room *room, kb_error *error);
void kb_change_drop(kb_change *change);
// Adds what follows by itself, such as a result or the next deal. Drops the change if it cannot.
bool kb_change_commit(kb_hub *hub, kb_change *change, kb_error *error);
// Commits a client's change if `ok`, and else drops it. The client gets its reply once the change
// is stored; a `version` in that becomes the room's new one.
bool kb_change_commit_if(kb_call *call, kb_change *change, bool ok, kb_error *error);

// Makes a client's change with `edit`.
typedef bool kb_edit(kb_call *call, kb_change *change, kb_error *error);
bool kb_change_room(kb_call *call, kb_edit *edit, kb_error *error);

bool kb_change_delete(kb_hub *hub, kb_room *room, kb_error *error);

// The store's clock, in seconds.
int64_t kb_hub_clock(const kb_hub *hub);
