// The rooms in the database, and the clock by which they grow old. That counts seconds, and stands
// still while the server is down.
#pragma once

#include "server/store/store.h"
#include "server/store/stored_room.h"

// Hands each room over to `take`, which frees it. A damaged one is reported and left on disk.
bool kb_rooms_load(kb_store *store, bool (*take)(void *context, kb_stored_room *stored),
                   void *context, kb_error *error);
bool kb_rooms_load_clock(kb_store *store, int64_t *seconds, kb_error *error);

// Within a transaction.
void kb_rooms_put(kb_store *store, const kb_stored_room *stored);
void kb_rooms_delete(kb_store *store, const char *id);
void kb_rooms_put_clock(kb_store *store, int64_t seconds);
