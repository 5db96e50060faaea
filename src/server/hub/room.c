#include "server/hub/room.h"

#include "base/clock.h"
#include "server/hub/bot_job.h"
#include "server/hub/change.h"
#include "server/hub/nickname.h"
#include "server/hub/room_timers.h"
#include "server/hub/send.h"
#include "server/hub/shares.h"
#include <search.h>
#include <stdlib.h>

// The keys of both trees are strings inside the rooms.
static int compare(const void *one, const void *other) {
    return strcmp(one, other);
}

static kb_room *find(void *const *tree, const char *key, size_t offset) {
    char **found = key ? tfind(key, tree, compare) : NULL;
    return found ? (kb_room *)(*found - offset) : NULL;
}

kb_room *kb_room_find(const kb_hub *hub, const char *id) {
    return find(&hub->rooms_by_id, id, offsetof(kb_room, stored.id));
}

kb_room *kb_room_find_by_code(const kb_hub *hub, const char *code) {
    return find(&hub->rooms_by_code, code, offsetof(kb_room, stored.code));
}

static bool give_code(kb_hub *hub, kb_stored_room *stored) {
    uint64_t number;
    while (!stored->code[0] || kb_room_find_by_code(hub, stored->code)) {
        if (!kb_secure_seed(&number, &(kb_error){0}))
            return false;
        snprintf(stored->code, KB_CODE_SIZE, "%08u", (unsigned)(number % 100000000));
    }
    return tsearch(stored->code, &hub->rooms_by_code, compare);
}

static void count_in_shares(kb_room *room, int step) {
    for (int kind = 0; kind < KB_SHARE_KINDS; kind++)
        if (room->shares[kind])
            room->shares[kind]->rooms += step;
}

kb_room *kb_room_add(kb_hub *hub, kb_stored_room *stored, kb_share *address) {
    kb_room *room = calloc(1, sizeof *room);
    if (!room) {
        kb_stored_free(stored);
        return NULL;
    }
    room->stored = *stored;
    room->visited = stored->changed;
    room->shares[KB_BY_ADDRESS] = address;
    room->shares[KB_BY_PLAYER] = kb_share_of(hub, stored->owner);
    count_in_shares(room, 1);
    TAILQ_INSERT_TAIL(&hub->rooms, room, link);
    hub->room_count++;
    if (tsearch(room->stored.id, &hub->rooms_by_id, compare) &&
        (stored->mode != KB_MODE_SHARED || give_code(hub, &room->stored)))
        return room;
    kb_room_remove(hub, room);
    return NULL;
}

void kb_room_remove(kb_hub *hub, kb_room *room) {
    kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        client->room = NULL;
        kb_client_send(client, json_pack("{ss}", "event", "closed"));
    }
    kb_bot_jobs_keep(room, 0);
    if (room->needs_snapshot)
        LIST_REMOVE(room, in_to_show);
    tdelete(room->stored.id, &hub->rooms_by_id, compare);
    tdelete(room->stored.code, &hub->rooms_by_code, compare);
    TAILQ_REMOVE(&hub->rooms, room, link);
    hub->room_count--;
    count_in_shares(room, -1);
    json_decref(room->chat);
    kb_stored_free(&room->stored);
    free(room);
}

void kb_room_mark_for_snapshot(kb_hub *hub, kb_room *room) {
    if (!room->needs_snapshot)
        LIST_INSERT_HEAD(&hub->to_show, room, in_to_show);
    room->needs_snapshot = true;
}

static void name_spectator(const kb_room *room, kb_client *client) {
    KB_SET_TEXT(client->shown, client->nickname);
    if (client->seat == KB_NOBODY)
        kb_make_nickname_distinct(room, &room->stored, client->person, client->shown);
}

void kb_room_enter(kb_room *room, kb_client *client, const char *person, const char *token) {
    if (client->room != room) {
        kb_room_exit(client);
        if (LIST_EMPTY(&room->clients))
            room->turn_began = kb_now();
        LIST_INSERT_HEAD(&room->clients, client, in_room);
        client->room = room;
    }
    KB_SET_TEXT(client->person, person);
    KB_SET_TEXT(client->token, token);
    client->seat = kb_stored_seat_of(&room->stored, person);
    name_spectator(room, client);
    kb_room_update(client->hub, room);
    kb_room_mark_for_snapshot(client->hub, room);
}

static void take_out(kb_room *room, kb_client *client) {
    LIST_REMOVE(client, in_room);
    client->room = NULL;
    room->visited = kb_hub_clock(client->hub);
    if (LIST_EMPTY(&room->clients))
        room->host_gone = 0;
}

void kb_room_exit(kb_client *client) {
    kb_room *room = client->room;
    if (!room)
        return;
    take_out(room, client);
    kb_room_update(client->hub, room);
    kb_room_mark_for_snapshot(client->hub, room);
}

void kb_room_reseat(kb_room *room) {
    for (kb_client *client = LIST_FIRST(&room->clients), *next; client; client = next) {
        next = LIST_NEXT(client, in_room);
        const kb_former *former = kb_stored_former(&room->stored, client->person);
        int before = client->seat;
        client->seat = kb_stored_seat_of(&room->stored, client->person);
        if (former && former->banned) {
            take_out(room, client);
            kb_client_send(client, json_pack("{ss sb}", "event", "closed", "removed", true));
        } else if (client->seat == KB_NOBODY && before != KB_NOBODY) {
            name_spectator(room, client);
        }
    }
}

void kb_person_of_player(const char *room_id, const kb_client *client, char *person) {
    kb_derive_id(client->player, room_id, person, KB_PERSON_SIZE);
}
