#include "server/hub/transaction.h"

#include "base/clock.h"
#include "server/hub/change.h"
#include "server/hub/room.h"
#include "server/hub/send.h"
#include "server/hub/snapshot.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    kb_job job;
    kb_hub *hub;
    struct kb_changes changes;
    bool written;
    kb_error error;
} transaction;

static void store_all(kb_job *job, kb_responder *responder) {
    (void)responder;
    transaction *own = (transaction *)job;
    kb_store *store = own->hub->store;
    const kb_change *change;
    kb_store_begin(store);
    STAILQ_FOREACH(change, &own->changes, link) {
        if (change->deletes)
            kb_store_delete(store, change->next.id);
        else
            kb_store_put(store, &change->next);
    }
    own->written = kb_store_end(store, &own->error);
}

// A connection has a seat only as long as the token that it came with is good.
static void unseat(kb_room *room, int seat) {
    kb_client *client;
    room->away[seat] = false;
    LIST_FOREACH(client, &room->clients, in_room) {
        if (client->seat == seat)
            client->seat = KB_NOBODY;
    }
}

static void apply(kb_hub *hub, kb_change *change) {
    kb_room *room = change->room;
    kb_stored_room before = room->stored;
    room->stored = change->next;
    change->next = before;
    room->exists = true;
    room->stalled = false;
    room->saving = change->deletes; // so that no bot begins a change that would outlive the room
    if (before.version != room->stored.version)
        room->turn_began = kb_now();
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        if (strcmp(before.seats[seat].token_hash, room->stored.seats[seat].token_hash) != 0)
            unseat(room, seat);
    kb_client *client = change->client;
    if (client && change->leaves) {
        kb_room_exit(client);
        kb_send_snapshots(hub); // now, since the room may be about to close
    }
    if (change->deletes) {
        kb_room_remove(hub, room);
    } else if (client && change->enters) {
        kb_room_enter(room, client, change->seat);
    } else {
        kb_room_update(hub, room);
        kb_room_mark_for_snapshot(hub, room);
    }
    kb_send_snapshots(hub);
    if (client)
        kb_client_send(client, json_incref(change->reply));
}

static void reject(kb_hub *hub, const kb_change *change) {
    kb_room *room = change->room;
    if (change->client) {
        kb_error error = {.lang = change->client->lang};
        kb_fail(&error, "the server cannot save just now, so nothing has changed; try again");
        kb_client_refuse(change->client, change->reply, "storage", &error);
        if (change->client->room == room && change->client->seat == kb_stored_turn(&room->stored))
            room->turn_began = kb_now(); // a disk failure must not use up the player's time
    }
    if (!room->exists) {
        kb_room_remove(hub, room);
        return;
    }
    if (!change->reply)
        room->retry = kb_now() + KB_RETRY_SECONDS;
    if (!change->reply && !change->deletes && !room->stalled) {
        room->stalled = true;
        kb_room_mark_for_snapshot(hub, room);
    }
    kb_room_update(hub, room);
    kb_send_snapshots(hub);
}

static void finish_all(kb_job *job) {
    transaction *own = (transaction *)job;
    kb_hub *hub = own->hub;
    if (own->written && hub->disk_failing)
        fprintf(stderr, "kibitz: the database can be written again\n");
    if (!own->written && !hub->disk_failing)
        fprintf(stderr, "kibitz: cannot write the database: %s\n", own->error.message);
    hub->disk_failing = !own->written;
    for (kb_change *change; (change = STAILQ_FIRST(&own->changes));) {
        STAILQ_REMOVE_HEAD(&own->changes, link);
        change->room->saving = false;
        if (change->client)
            change->client->change = NULL;
        if (own->written)
            apply(hub, change);
        else
            reject(hub, change);
        kb_change_drop(change);
    }
    free(own);
}

void kb_transaction_start(kb_hub *hub) {
    if (STAILQ_EMPTY(&hub->changes) || kb_workers_load(hub->workers, KB_POOL_STORE))
        return;
    transaction *own = malloc(sizeof *own);
    if (!own)
        return; // they wait for the next try
    *own = (transaction){.job = {.work = store_all, .finish = finish_all}, .hub = hub};
    STAILQ_INIT(&own->changes);
    STAILQ_CONCAT(&own->changes, &hub->changes);
    kb_workers_add(hub->workers, KB_POOL_STORE, &own->job);
}
