// Storing changes. All that come in during one transaction share the next, and so its one fsync.
#include "server/hub/room.h"

#include "base/clock.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    kb_job job;
    kb_hub *hub;
    struct kb_changes changes;
    bool stored;
    kb_error error;
} transaction;

kb_change *kb_change_begin(kb_room *room, kb_error *error) {
    kb_change *change = calloc(1, sizeof *change);
    if ((change || kb_no_memory(error)) && kb_saved_copy(&change->next, &room->saved, error)) {
        change->room = room;
        return change;
    }
    free(change);
    return NULL;
}

void kb_change_drop(kb_change *change) {
    kb_saved_free(&change->next);
    json_decref(change->reply);
    free(change);
}

void kb_change_commit(kb_hub *hub, kb_change *change) {
    change->next.changed = time(NULL);
    change->room->saving = true;
    STAILQ_INSERT_TAIL(&hub->changes, change, link);
}

bool kb_change_settle(kb_call *call, kb_change *change, bool ok) {
    if (!ok) {
        kb_change_drop(change);
        return false;
    }
    call->deferred = true;
    call->client->change = change;
    change->client = call->client;
    change->reply = json_incref(call->request.reply);
    kb_change_commit(call->hub, change);
    return true;
}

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
    own->stored = kb_store_end(store, &own->error);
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
    kb_saved before = room->saved;
    room->saved = change->next;
    change->next = before;
    room->exists = true;
    room->stalled = false;
    room->saving = change->deletes; // so that no bot begins a change that would outlive the room
    if (before.version != room->saved.version)
        room->turn_began = kb_now();
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        if (strcmp(before.seats[seat].token_hash, room->saved.seats[seat].token_hash) != 0)
            unseat(room, seat);
    kb_client *client = change->client;
    if (client && change->leaves)
        kb_room_exit(client);
    if (change->deletes) {
        kb_room_remove(hub, room);
    } else if (client && change->enters) {
        kb_room_enter(room, client, change->seat);
    } else {
        kb_room_tend(hub, room);
        kb_room_show(room);
    }
    if (client)
        kb_client_send(client, json_incref(change->reply));
}

static void turn_down(kb_hub *hub, const kb_change *change) {
    kb_room *room = change->room;
    if (change->client) {
        kb_error error = {.lang = change->client->lang};
        kb_fail(&error, "the server cannot save just now, so nothing has changed; try again");
        kb_client_refuse(change->client, change->reply, "storage", &error);
        if (change->client->room == room && change->client->seat == kb_saved_turn(&room->saved))
            room->turn_began = kb_now(); // the player must not lose the turn to the disk
    }
    if (!room->exists) {
        kb_room_remove(hub, room);
        return;
    }
    if (!change->reply)
        room->retry = kb_now() + KB_RETRY_SECONDS;
    if (!change->reply && !change->deletes && !room->stalled) {
        room->stalled = true;
        kb_room_show(room);
    }
    kb_room_tend(hub, room);
}

static void settle_all(kb_job *job) {
    transaction *own = (transaction *)job;
    kb_hub *hub = own->hub;
    if (own->stored && hub->disk_failing)
        fprintf(stderr, "kibitz: the database can be written again\n");
    if (!own->stored && !hub->disk_failing)
        fprintf(stderr, "kibitz: cannot write the database: %s\n", own->error.message);
    hub->disk_failing = !own->stored;
    for (kb_change *change; (change = STAILQ_FIRST(&own->changes));) {
        STAILQ_REMOVE_HEAD(&own->changes, link);
        change->room->saving = false;
        if (change->client)
            change->client->change = NULL;
        if (own->stored)
            apply(hub, change);
        else
            turn_down(hub, change);
        kb_change_drop(change);
    }
    free(own);
}

void kb_changes_flush(kb_hub *hub) {
    if (STAILQ_EMPTY(&hub->changes) || kb_workers_load(hub->workers, KB_LANE_STORE))
        return;
    transaction *own = malloc(sizeof *own);
    if (!own)
        return; // they wait for the next try
    *own = (transaction){.job = {.work = store_all, .finish = settle_all}, .hub = hub};
    STAILQ_INIT(&own->changes);
    STAILQ_CONCAT(&own->changes, &hub->changes);
    kb_workers_add(hub->workers, KB_LANE_STORE, &own->job);
}
