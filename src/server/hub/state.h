// The data that the files of the hub share: rooms, clients and pending changes.
//
// A room shows only what is on disk. A change is made to a copy, which replaces the room's own once
// it is stored and is dropped if that fails. Until then, messages for that room wait.
#pragma once

#include "requests/kind.h"
#include "server/hub/bot_cache.h"
#include "server/hub/settings.h"
#include "server/hub/workers.h"
#include "server/store/store.h"

#define KB_MAX_UNANSWERED 32 // messages of one connection
#define KB_RETRY_SECONDS 1.0 // after a change of the server's own has failed

typedef struct kb_hub kb_hub;
typedef struct kb_client kb_client;
typedef struct kb_room kb_room;

// A change on its way to the disk.
typedef struct kb_change {
    kb_room *room;
    kb_stored_room next;
    bool deletes;
    kb_client *client; // NULL for the server's own change, and once the client has gone
    json_t *reply;     // for the client, if it is stored
    bool enters;       // whether the client then takes `seat`, or watches, in this room
    bool leaves;
    int seat;
    STAILQ_ENTRY(kb_change) link;
} kb_change;

STAILQ_HEAD(kb_changes, kb_change);

struct kb_room {
    kb_stored_room stored;
    bool exists;             // false until it is first stored
    bool saving;             // a change is being written
    bool stalled;            // a bot's move could not be stored
    bool away[KB_MAX_SEATS]; // the person ran out of time, so a bot plays the seat
    double turn_began;
    double retry;               // no move of a bot is tried before this time
    struct kb_bot_job *bot_job; // of the bot to move, or NULL
    LIST_HEAD(, kb_client) clients;
    bool needs_snapshot; // it is in the hub's list `to_show`
    LIST_ENTRY(kb_room) link, in_to_show;
};

struct kb_client {
    kb_hub *hub;
    void *peer;
    kb_lang lang;
    kb_room *room;           // or NULL
    int seat;                // KB_NOBODY for a spectator
    double credit, credited; // the rate limit: messages it may send, and when that was counted
    json_t *inbox;           // messages not yet begun, oldest first
    kb_change *change;       // the change whose storing it waits for, or NULL
    bool blocked;            // its inbox must wait, so it is in the hub's list `blocked`
    LIST_HEAD(, kb_engine_job) engine_jobs;
    LIST_ENTRY(kb_client) in_room, in_blocked;
};

struct kb_hub {
    kb_hub_settings settings;
    kb_store *store;
    kb_workers *workers;
    kb_bot_cache bots;
    LIST_HEAD(, kb_room) rooms;
    int room_count;
    LIST_HEAD(, kb_room) to_show; // rooms whose clients have not yet been sent the latest snapshot
    LIST_HEAD(, kb_client) blocked;
    struct kb_changes changes; // for the next transaction
    bool disk_failing;
    double due; // when a room next needs kb_room_update
};

// A message being handled. `request.reply` holds the `id` already.
typedef struct {
    kb_request request;
    kb_hub *hub;
    kb_client *client;
    kb_room *room;    // the one that it is about, with no change being written; or NULL
    const char *code; // of the error, where it is not "bad_request" or "failed"
    bool deferred;    // the reply will be sent later
} kb_call;

// Refuses with one of the protocol's error codes. Always false.
#define kb_deny(call, word, error, ...) ((call)->code = (word), kb_refuse(error, __VA_ARGS__))
