// The rooms on disk, in one SQLite database that only this process may have open.
// One thread at a time. docs/developers/storage.md describes the schema.
#pragma once

#include "server/store/stored_room.h"

#define KB_STORE_FILE "rooms.sqlite"
#define KB_STORE_VERSION 1

typedef struct kb_store kb_store;

// Opens or makes the database in `folder`, or with NULL one in memory. Refuses, and leaves alone,
// one that is in use, of a later version, or another program's.
kb_store *kb_store_open(const char *folder, kb_error *error);
void kb_store_close(kb_store *store);

// Hands each room over to `take`, which frees it. A damaged one is reported and left on disk.
bool kb_store_load(kb_store *store, bool (*take)(void *context, kb_stored_room *stored),
                   void *context, kb_error *error);

// A transaction: begin, any number of puts and deletes, and end, which is true once all of them
// are durable and false if none has been made.
void kb_store_begin(kb_store *store);
void kb_store_put(kb_store *store, const kb_stored_room *stored);
void kb_store_delete(kb_store *store, const char *id);
bool kb_store_end(kb_store *store, kb_error *error);
