// Writes the queued changes to the database, and then applies them to their rooms. All changes that
// arrive during one transaction share the next, and so its one fsync.
#pragma once

#include "server/hub/state.h"

// Starts a transaction with all queued changes, unless one is running. Now and then it starts one
// with none, to store the clock.
void kb_transaction_start(kb_hub *hub);
