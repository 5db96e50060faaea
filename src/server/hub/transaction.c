#include "server/hub/transaction.h"

#include "base/clock.h"
#include "server/hub/bot_job.h"
#include "server/hub/change.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"
#include "server/hub/room_timers.h"
#include "server/hub/send.h"
#include "server/hub/snapshot.h"
#include "server/store/games.h"
#include "server/store/rooms.h"
#include <stdlib.h>

#define CLOCK_SECONDS 60 // the most that a crash sets the clock back

typedef struct {
    kb_job job;
    kb_hub *hub;
    struct kb_changes changes;
    int64_t clock;
    bool written;
    kb_error error;
} transaction;

static void store_change(kb_store *store, kb_change *change) {
    if (change->abandons) {
        // The room's own does not change while it is saving, and the record is only read.
        kb_stored_room abandoned = change->room->stored;
        abandoned.resigned = change->resigned;
        kb_games_add(store, &abandoned);
    }
    if (change->finishes)
        kb_games_add(store, &change->next);
    if (change->deletes)
        kb_rooms_delete(store, change->next.id);
    else
        kb_rooms_put(store, &change->next);
}

static void store_all(kb_job *job, kb_responder *responder) {
    (void)responder;
    transaction *own = (transaction *)job;
    kb_store *store = own->hub->store;
    kb_change *change;
    kb_store_begin(store);
    kb_rooms_put_clock(store, own->clock);
    STAILQ_FOREACH(change, &own->changes, link) {
        store_change(store, change);
    }
    own->written = kb_store_end(store, &own->error);
}

// Not if seats have only said `done`: the others' countdown and the bots' searches go on.
static bool is_new_position(const kb_stored_room *before, const kb_stored_room *after) {
    const kb_record *record = &after->table.record;
    int first = before->table.record.count;
    if (before->version == after->version)
        return false;
    if (record->count <= first || !kb_stored_is_closing(after))
        return true;
    return kb_without_seat(record->moves[first]) != kb_stored_rules(after)->free_order->decline;
}

static bool is_back_to_move(const kb_stored_room *before, const kb_stored_room *after) {
    int seat = kb_stored_turn(after);
    return seat != KB_NOBODY && before->seats[seat].away && !after->seats[seat].away &&
           !kb_stored_is_closing(after);
}

static void apply(kb_hub *hub, kb_change *change) {
    kb_room *room = change->room;
    kb_stored_room before = room->stored;
    kb_client *client = change->client;
    room->stored = change->next;
    change->next = before;
    room->exists = true;
    room->stalled = false;
    room->saving = true; // so that nothing begins a change in a room that is half set up, or going
    bool moved = is_new_position(&before, &room->stored);
    if (moved)
        kb_bot_jobs_keep(room, 0);
    if (moved || is_back_to_move(&before, &room->stored))
        room->turn_began = kb_now();
    if (client && change->leaves)
        kb_room_exit(client);
    if (client && change->person[0])
        kb_room_enter(room, client, change->person, change->token);
    kb_room_reseat(room);
    if (change->deletes) {
        kb_room_remove(hub, room);
    } else {
        room->saving = false;
        kb_room_update(hub, room);
        kb_room_mark_for_snapshot(hub, room);
    }
    kb_send_snapshots(hub);
    if (client && !change->repeats)
        kb_client_send(client, json_incref(change->reply));
}

static void reject(kb_hub *hub, const kb_change *change) {
    kb_room *room = change->room;
    if (change->client) {
        kb_error error = {.lang = change->client->lang};
        kb_cannot_save(&error);
        if (change->repeats)
            json_array_remove(change->client->inbox, 0);
        kb_client_refuse(change->client, change->reply, "storage", &error);
        if (change->client->room == room && !kb_why_not_act(room, change->client->seat))
            room->turn_began = kb_now(); // a disk failure must not use up the player's time
    }
    if (!room->exists) {
        kb_room_remove(hub, room);
        return;
    }
    if (!change->reply)
        room->retry = kb_now() + KB_RETRY_SECONDS;
    if (!change->reply && change->next.version != room->stored.version && !room->stalled) {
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
    hub->writing = false;
    kb_transaction_start(hub); // of other rooms, so that the disk works while these are shown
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
    bool clock_due = hub->room_count && kb_now() - hub->written > CLOCK_SECONDS;
    if (hub->writing || hub->closing || (STAILQ_EMPTY(&hub->changes) && !clock_due))
        return;
    transaction *own = malloc(sizeof *own);
    if (!own)
        return; // they wait for the next try
    *own = (transaction){
        .job = {.work = store_all, .finish = finish_all}, .hub = hub, .clock = kb_hub_clock(hub)};
    hub->writing = true;
    hub->written = kb_now();
    STAILQ_INIT(&own->changes);
    STAILQ_CONCAT(&own->changes, &hub->changes);
    kb_workers_add(hub->workers, KB_POOL_STORE, &own->job);
}
