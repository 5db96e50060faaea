// One SQLite database that only this process may have open. One thread at a time.
#pragma once

#include "base/error.h"
#include <jansson.h>

#define KB_STORE_FILE "rooms.sqlite"

typedef struct kb_store kb_store;

// Opens, upgrades or makes the database in `folder`, or with NULL one in memory. Refuses, and
// leaves alone, one that is in use, of a later version, or another program's.
kb_store *kb_store_open(const char *folder, kb_error *error);
void kb_store_close(kb_store *store);

// A transaction: begin, any number of statements, and end, which is true once all of them are
// durable and false if none has taken effect.
void kb_store_begin(kb_store *store);
bool kb_store_end(kb_store *store, kb_error *error);

// Runs a statement, whose text must be a constant. Each :name in it is that field of `values`, or
// NULL. Returns a new list of the rows, each of which must be one column of JSON. After a failure
// the list is empty, and kb_store_end tells.
json_t *kb_store_rows(kb_store *store, const char *sql, const json_t *values);
// The same, but only the first row, or NULL.
json_t *kb_store_row(kb_store *store, const char *sql, const json_t *values);
// The same, for a statement with no rows. Returns whether it changed any.
bool kb_store_run(kb_store *store, const char *sql, const json_t *values);
// Fails the transaction unless `made`, which says that there was memory for some value.
void kb_store_require(kb_store *store, bool made);

// Hands each row's columns, as text, to `take` until that returns false.
bool kb_store_scan(kb_store *store, const char *sql,
                   bool (*take)(void *context, const char *const *columns), void *context,
                   kb_error *error);
