// A room's form in the database. docs/developers/storage.md describes it.
#pragma once

#include "server/store/stored_room.h"

// The `details` column: all but the id, the time and the record. The caller frees it.
char *kb_details_write(const kb_stored_room *stored);
// Reads that, in any version's form, and the record into a zeroed room. Free the room whether or
// not this succeeds.
bool kb_details_read(kb_stored_room *stored, const char *details, const char *record,
                     kb_error *error);
