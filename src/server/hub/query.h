// A client's work on the database that is about no room, such as listing past games. It has a
// transaction of its own on the store's thread, and the client's next message waits for it.
#pragma once

#include "server/hub/state.h"

typedef struct kb_query kb_query;

// On the store's thread: fills in `answer`, or refuses with a `code` and an `error`.
typedef bool kb_query_run(kb_query *query, kb_store *store);
// Back on the hub's, once it is stored. It may still refuse. `client` may be NULL by then.
typedef bool kb_query_done(kb_query *query);

struct kb_query {
    kb_job job;
    kb_hub *hub;
    kb_client *client; // NULL once it has gone
    kb_query_run *run;
    kb_query_done *done; // may be NULL
    json_t *values;      // for the statements; has the caller's `player`, if it is one
    json_t *answer;      // the fields for the reply
    json_t *reply;
    bool ok;
    const char *code;
    kb_error error;
};

// Takes over `values`, which must share nothing with any other JSON value.
bool kb_query_start(kb_call *call, json_t *values, kb_query_run *run, kb_query_done *done,
                    kb_error *error);
