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
#include "server/store/stored_room.h"

#define KB_MAX_UNANSWERED 32 // messages of one connection
#define KB_RETRY_SECONDS 1.0 // after a change of the server's own has failed
#define KB_SHARE_NAME_SIZE 48

typedef struct kb_hub kb_hub;
typedef struct kb_client kb_client;
typedef struct kb_room kb_room;

// What may be done only so often. shares.c has the rates.
typedef enum { KB_WRONG_CODE, KB_NEW_PLAYER, KB_CHAT, KB_RATIONS } kb_ration;

enum { KB_BY_ADDRESS, KB_BY_PLAYER, KB_SHARE_KINDS };

// What one address, or one player, holds of the server.
typedef struct kb_share {
    char name[KB_SHARE_NAME_SIZE];
    int connections, rooms, jobs;
    int expert_moves;         // that are being searched in its rooms
    double spent[KB_RATIONS]; // the time at which each ration is whole again
    LIST_ENTRY(kb_share) link;
} kb_share;

// A change on its way to the disk.
typedef struct kb_change {
    kb_room *room;
    kb_stored_room next;
    bool deletes;
    bool finishes, abandons; // the game of `next` has ended; that of the room never will
    int resigned;            // of the game that it abandons, as in kb_stored_room
    kb_client *client;       // NULL for the server's own change, and once the client has gone
    json_t *reply;           // for the client, if it is stored
    bool repeats;            // its message is then handled again, instead
    // If this is not empty, the client is then in the room as this person.
    char person[KB_PERSON_SIZE];
    char token[KB_TOKEN_SIZE];
    bool leaves;
    STAILQ_ENTRY(kb_change) link;
} kb_change;

STAILQ_HEAD(kb_changes, kb_change);

struct kb_room {
    kb_stored_room stored;
    bool exists;       // false until it is first stored
    bool saving;       // a change is being written
    bool stalled;      // a bot's move could not be stored
    double turn_began; // a `done` that leaves the bout open does not change it
    double host_gone;  // since when the host has had no connection, or 0
    double retry;      // no change of the server's own is tried before this time
    int64_t visited;   // on the store's clock
    struct kb_bot_job *bot_jobs[KB_MAX_SEATS]; // of the bots that act now; NULL for other seats
    json_t *chat;                              // the last lines, or NULL
    kb_share *shares[KB_SHARE_KINDS];          // that it counts against; each may be NULL
    LIST_HEAD(, kb_client) clients;
    bool needs_snapshot; // it is in the hub's list `to_show`
    TAILQ_ENTRY(kb_room) link;
    LIST_ENTRY(kb_room) in_to_show;
};

struct kb_client {
    kb_hub *hub;
    void *peer;
    kb_lang lang;
    char player[KB_PLAYER_SIZE], device[KB_PLAYER_SIZE]; // empty before `hello`
    char nickname[KB_NICKNAME_SIZE];                     // the player's own
    kb_share *shares[KB_SHARE_KINDS];                    // each may be NULL
    double spent[KB_RATIONS];

    kb_room *room;                // or NULL
    char person[KB_PERSON_SIZE];  // who it is there
    int seat;                     // that person's, or KB_NOBODY for a spectator
    char token[KB_TOKEN_SIZE];    // that it came with, or empty
    char shown[KB_NICKNAME_SIZE]; // its nickname as a spectator
    json_t *muted;                // a list of people, true for all, or NULL

    double credit, credited; // the rate limit: messages it may send, and when that was counted
    json_t *inbox;           // messages not yet begun, oldest first
    kb_change *change;       // the change whose storing it waits for, or NULL
    struct kb_query *query;  // likewise
    bool blocked;            // its inbox must wait, so it is in the hub's list `blocked`
    LIST_ENTRY(kb_client) link, in_room, in_blocked;
};

struct kb_hub {
    kb_hub_settings settings;
    kb_store *store;
    kb_workers *workers;
    kb_bot_cache bots;
    TAILQ_HEAD(kb_rooms, kb_room) rooms; // the oldest first
    int room_count;
    void *rooms_by_id, *rooms_by_code, *shares_by_name; // trees for tsearch
    LIST_HEAD(, kb_share) shares;
    double wrong_codes; // as a share's `spent`, for all visitors together
    LIST_HEAD(, kb_client) clients, blocked;
    LIST_HEAD(, kb_room) to_show; // rooms whose clients have not yet been sent the latest snapshot
    TAILQ_HEAD(, kb_engine_job) engine_jobs; // the oldest first
    struct kb_changes changes;               // for the next transaction
    bool writing, disk_failing, closing;
    double clock_offset; // from kb_now to the store's clock
    double written;      // when the last transaction began
    double due;          // when a room next needs kb_room_update
    double swept;        // when unused shares were last freed
};

// How many connections have that seat or, for KB_NOBODY, are spectators.
static inline int kb_room_count(const kb_room *room, int seat) {
    const kb_client *client;
    int count = 0;
    LIST_FOREACH(client, &room->clients, in_room) {
        count += client->seat == seat;
    }
    return count;
}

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
