#include "server/hub/room.h"

#include "base/clock.h"
#include "server/hub/bot_job.h"
#include "server/hub/change.h"
#include "server/hub/send.h"
#include <stdlib.h>

kb_room *kb_room_add(kb_hub *hub, kb_stored_room *stored) {
    kb_room *room = calloc(1, sizeof *room);
    if (!room) {
        kb_stored_free(stored);
        return NULL;
    }
    room->stored = *stored;
    LIST_INSERT_HEAD(&hub->rooms, room, link);
    hub->room_count++;
    return room;
}

void kb_room_remove(kb_hub *hub, kb_room *room) {
    kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        client->room = NULL;
        kb_client_send(client, json_pack("{ss}", "event", "closed"));
    }
    kb_bot_job_cancel(room);
    if (room->needs_snapshot)
        LIST_REMOVE(room, in_to_show);
    LIST_REMOVE(room, link);
    hub->room_count--;
    kb_stored_free(&room->stored);
    free(room);
}

kb_room *kb_room_find(const kb_hub *hub, const char *id) {
    kb_room *room;
    LIST_FOREACH(room, &hub->rooms, link) {
        if (id && strcmp(room->stored.id, id) == 0)
            return room;
    }
    return NULL;
}

void kb_room_mark_for_snapshot(kb_hub *hub, kb_room *room) {
    if (!room->needs_snapshot)
        LIST_INSERT_HEAD(&hub->to_show, room, in_to_show);
    room->needs_snapshot = true;
}

void kb_room_enter(kb_room *room, kb_client *client, int seat) {
    if (client->room != room) {
        kb_room_exit(client);
        if (LIST_EMPTY(&room->clients))
            room->turn_began = kb_now();
        LIST_INSERT_HEAD(&room->clients, client, in_room);
        client->room = room;
    }
    client->seat = seat;
    if (seat != KB_NOBODY && room->away[seat]) {
        room->away[seat] = false;
        if (kb_stored_turn(&room->stored) == seat)
            room->turn_began = kb_now();
    }
    kb_room_update(client->hub, room);
    kb_room_mark_for_snapshot(client->hub, room);
}

void kb_room_exit(kb_client *client) {
    kb_room *room = client->room;
    if (!room)
        return;
    LIST_REMOVE(client, in_room);
    client->room = NULL;
    kb_room_update(client->hub, room);
    kb_room_mark_for_snapshot(client->hub, room);
}

int kb_room_count(const kb_room *room, int seat) {
    const kb_client *client;
    int count = 0;
    LIST_FOREACH(client, &room->clients, in_room) {
        count += client->seat == seat;
    }
    return count;
}

static bool bot_is_to_move(const kb_room *room) {
    int seat = kb_stored_turn(&room->stored);
    return seat != KB_NOBODY && (room->away[seat] || !kb_stored_has_person(&room->stored, seat));
}

double kb_room_deadline(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    bool runs = kb_stored_turn(stored) != KB_NOBODY && !bot_is_to_move(room) &&
                kb_stored_people(stored) > 1;
    return runs ? room->turn_began + stored->turn_seconds : INFINITY;
}

// Whether that time has come. If not, the hub will update its rooms again by then.
static bool is_due(kb_hub *hub, double time) {
    if (time <= kb_now())
        return true;
    hub->due = fmin(hub->due, time);
    return false;
}

static void update_bot(kb_hub *hub, kb_room *room) {
    bool ok = true;
    if (!room->bot_job)
        ok = kb_bot_job_start(hub, room, kb_room_update);
    else if (room->bot_job->finished && is_due(hub, room->turn_began + room->stored.pace * 1e-3))
        ok = kb_bot_job_play(hub, room);
    if (!ok)
        room->retry = kb_now() + KB_RETRY_SECONDS;
}

static void expire(kb_hub *hub, kb_room *room) {
    kb_change *change = kb_change_begin(room, &(kb_error){0});
    if (change) {
        change->deletes = true;
        kb_change_commit(hub, change);
    }
}

void kb_room_update(kb_hub *hub, kb_room *room) {
    bool occupied = !LIST_EMPTY(&room->clients);
    if (room->bot_job &&
        (!occupied || !bot_is_to_move(room) || room->bot_job->version != room->stored.version))
        kb_bot_job_cancel(room);
    if (room->saving || (room->retry > 0 && !is_due(hub, room->retry)))
        return;
    if (time(NULL) - room->stored.changed > hub->settings.limits.idle) {
        expire(hub, room);
        return;
    }
    if (occupied && is_due(hub, kb_room_deadline(room))) {
        room->away[kb_stored_turn(&room->stored)] = true;
        kb_room_mark_for_snapshot(hub, room);
    }
    if (occupied && bot_is_to_move(room))
        update_bot(hub, room);
}
