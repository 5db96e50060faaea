// Preparing a change to a room, and queueing it for the next transaction.
#pragma once

#include "server/hub/state.h"

// A copy of the room to change, and then to commit or drop. NULL after a failure.
kb_change *kb_change_begin(kb_room *room, kb_error *error);
void kb_change_drop(kb_change *change);
void kb_change_commit(kb_hub *hub, kb_change *change);
// Commits a client's change if `ok`, and else drops it. Returns `ok`. The client gets its reply
// once the change is stored.
bool kb_change_commit_if(kb_call *call, kb_change *change, bool ok);
