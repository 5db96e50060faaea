// The inside of the hub, shared by its files.
//
// A room shows only what is on disk. A change is made to a copy, which replaces the room's own once
// it is stored and is dropped if that fails. Until then, messages for that room wait.
#pragma once

#include "requests/kind.h"
#include "server/hub/hub.h"
#include "server/hub/players.h"
#include "server/hub/workers.h"
#include "server/store/store.h"

#define KB_MAX_UNANSWERED 32 // messages of one connection
#define KB_RETRY_SECONDS 1.0 // after a change of the server's own has failed

typedef struct kb_room kb_room;

// A change on its way to the disk.
typedef struct kb_change {
    kb_room *room;
    kb_saved next;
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
    kb_saved saved;
    bool exists;  // false until it is first stored
    bool saving;  // a change is on its way
    bool stalled; // a bot's move has failed
    bool away[KB_MAX_SEATS];
    double turn_began;
    double retry;               // no move of a bot is tried before this time
    struct kb_thought *thought; // of the bot to move, or NULL
    LIST_HEAD(, kb_client) clients;
    LIST_ENTRY(kb_room) link;
};

struct kb_client {
    kb_hub *hub;
    void *peer;
    kb_lang lang;
    kb_room *room;           // or NULL
    int seat;                // KB_NOBODY for a spectator
    double credit, credited; // messages that it may send, as of that time
    json_t *inbox;           // messages not yet begun, oldest first
    kb_change *change;       // that it waits for
    bool held;               // in the hub's list of those whose inbox must wait
    LIST_HEAD(, kb_asking) askings;
    LIST_ENTRY(kb_client) in_room, in_held;
};

struct kb_hub {
    kb_hub_settings settings;
    kb_store *store;
    kb_workers *workers;
    kb_players players;
    LIST_HEAD(, kb_room) rooms;
    int room_count;
    LIST_HEAD(, kb_client) held;
    struct kb_changes changes; // for the next transaction
    bool disk_failing;
    double due; // when a room next needs tending
};

// A message being handled. `request.reply` holds the `id` already.
typedef struct {
    kb_request request;
    kb_hub *hub;
    kb_client *client;
    kb_room *room;    // the one that it is about, with no change on its way; or NULL
    const char *code; // of the error, where it is not "bad_request" or "failed"
    bool deferred;    // the reply will be sent later
} kb_call;

// Refuses with one of the codes in docs/server.md. Is false.
#define kb_deny(call, word, error, ...) ((call)->code = (word), kb_refuse(error, __VA_ARGS__))

// hub.c

// Takes over `message`, which may be NULL.
void kb_client_send(kb_client *client, json_t *message);
// `reply` holds the id. `code` may be NULL.
void kb_client_refuse(kb_client *client, const json_t *reply, const char *code,
                      const kb_error *error);

// seats.c and play.c: the messages about rooms.

typedef struct {
    kb_request_kind kind; // only its name and fields
    bool (*act)(kb_call *call, kb_error *error);
    bool needs_room;
} kb_action;

extern const kb_action kb_create_action, kb_join_action, kb_sit_action, kb_back_action,
    kb_leave_action, kb_start_action, kb_move_action, kb_undo_action, kb_hint_action,
    kb_again_action;

// Why a seat, or KB_NOBODY, may not do this now, in English; NULL if it may.
typedef const char *kb_objection(const kb_room *room, int seat);
kb_objection kb_against_sit, kb_against_start, kb_against_move, kb_against_undo, kb_against_hint,
    kb_against_again;

// Refuses, as "not_allowed", what the caller may not do.
bool kb_call_check(kb_call *call, kb_objection *against, kb_error *error);

// A level's name as an index into kb_level_words. NULL leaves *level alone.
bool kb_read_level(const json_t *name, int *level, kb_error *error);

// asking.c: the engine's requests, on other threads.

// Passes on the call's own message, within the server's limits.
bool kb_ask_engine(kb_call *call, kb_error *error);
// Asks for a hint or just the card counter, from the view of the caller's seat.
bool kb_ask_hint(kb_call *call, bool counter_only, kb_error *error);
void kb_askings_drop(kb_client *client);

// room.c: who is in a room, and what its bots and its timer do.

// A room that takes over `saved`; NULL if memory runs out.
kb_room *kb_room_add(kb_hub *hub, kb_saved *saved);
void kb_room_remove(kb_hub *hub, kb_room *room);
kb_room *kb_room_find(const kb_hub *hub, const char *id);
// Takes the client out of any other room first. Sends frames.
void kb_room_enter(kb_room *room, kb_client *client, int seat);
void kb_room_exit(kb_client *client);
// How many connections have that seat, or watch.
int kb_room_count(const kb_room *room, int seat);
// The time at which a bot stands in for the person to move, or INFINITY.
double kb_room_deadline(const kb_room *room);
// Begins whatever is due, and notes in the hub when more will be.
void kb_room_tend(kb_hub *hub, kb_room *room);

// change.c

// A copy of the room to change, and then to commit or drop. NULL after a failure.
kb_change *kb_change_begin(kb_room *room, kb_error *error);
void kb_change_drop(kb_change *change);
void kb_change_commit(kb_hub *hub, kb_change *change);
// Commits the change if `ok`, which it returns, and else drops it. The reply waits for the disk.
bool kb_change_settle(kb_call *call, kb_change *change, bool ok);
// Starts a transaction with all that waits, unless one is running.
void kb_changes_flush(kb_hub *hub);

// frame.c

// Sends a frame to everyone in the room.
void kb_room_show(const kb_room *room);
