// Who is in a room, and what happens there by itself: bots' moves, the turn timer and expiry.
// A room with nobody in it stands still.
#include "server/hub/room.h"

#include "base/clock.h"
#include <stdlib.h>

// A bot thinks at once, and its move waits for the room's pace. So how long it took, which would
// tell whether it had a choice, does not show.
typedef struct kb_thought {
    kb_job job;
    kb_hub *hub;
    kb_room *room; // NULL once the move is no longer wanted
    int version, level;
    kb_record record;
    bool finished, chosen;
    kb_move move;
} kb_thought;

static void drop_thought(kb_room *room) {
    kb_thought *thought = room->thought;
    room->thought = NULL;
    if (thought && !thought->finished) {
        thought->room = NULL;
        thought->job.stop = true;
    } else {
        free(thought);
    }
}

kb_room *kb_room_add(kb_hub *hub, kb_saved *saved) {
    kb_room *room = calloc(1, sizeof *room);
    if (!room) {
        kb_saved_free(saved);
        return NULL;
    }
    room->saved = *saved;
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
    drop_thought(room);
    LIST_REMOVE(room, link);
    hub->room_count--;
    kb_saved_free(&room->saved);
    free(room);
}

kb_room *kb_room_find(const kb_hub *hub, const char *id) {
    kb_room *room;
    LIST_FOREACH(room, &hub->rooms, link) {
        if (id && strcmp(room->saved.id, id) == 0)
            return room;
    }
    return NULL;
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
        if (kb_saved_turn(&room->saved) == seat)
            room->turn_began = kb_now();
    }
    kb_room_tend(client->hub, room);
    kb_room_show(room);
}

void kb_room_exit(kb_client *client) {
    kb_room *room = client->room;
    if (!room)
        return;
    LIST_REMOVE(client, in_room);
    client->room = NULL;
    kb_room_tend(client->hub, room);
    kb_room_show(room);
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
    int seat = kb_saved_turn(&room->saved);
    return seat != KB_NOBODY && (room->away[seat] || !kb_saved_has_person(&room->saved, seat));
}

double kb_room_deadline(const kb_room *room) {
    const kb_saved *saved = &room->saved;
    bool runs =
        kb_saved_turn(saved) != KB_NOBODY && !bot_is_to_move(room) && kb_saved_people(saved) > 1;
    return runs ? room->turn_began + saved->turn_seconds : INFINITY;
}

// If not, has the hub come back then.
static bool has_come(kb_hub *hub, double time) {
    if (time <= kb_now())
        return true;
    hub->due = fmin(hub->due, time);
    return false;
}

static void think(kb_job *job, kb_responder *responder) {
    kb_thought *thought = (kb_thought *)job;
    thought->chosen = kb_players_choose(&thought->hub->players, thought->level, &thought->record,
                                        responder->stop, &thought->move, &(kb_error){0});
}

static void finish_thought(kb_job *job) {
    kb_thought *thought = (kb_thought *)job;
    kb_record_free(&thought->record);
    thought->finished = true;
    if (thought->room)
        kb_room_tend(thought->hub, thought->room);
    else
        free(thought);
}

static bool begin_thought(kb_hub *hub, kb_room *room) {
    const kb_saved *saved = &room->saved;
    kb_thought *thought = malloc(sizeof *thought);
    if (!thought)
        return false;
    *thought = (kb_thought){.job = {.work = think, .finish = finish_thought},
                            .hub = hub,
                            .room = room,
                            .version = saved->version,
                            .level = saved->seats[kb_saved_turn(saved)].level};
    const kb_record *record = &saved->table.record;
    if (!kb_record_copy(&thought->record, record, record->count, &(kb_error){0})) {
        free(thought);
        return false;
    }
    room->thought = thought;
    kb_workers_add(hub->workers, kb_level_is_slow(thought->level) ? KB_LANE_EXPERT : KB_LANE_LEVELS,
                   &thought->job);
    return true;
}

// The thought is kept, so that a move which cannot be stored is tried again with no new search.
static bool play_thought(kb_hub *hub, kb_room *room) {
    kb_error error = {0};
    kb_change *change = room->thought->chosen ? kb_change_begin(room, &error) : NULL;
    if (change && kb_table_play(&change->next.table, room->thought->move, &(kb_style){0}, &error)) {
        change->next.version++;
        kb_change_commit(hub, change);
        return true;
    }
    if (change)
        kb_change_drop(change);
    drop_thought(room);
    return false;
}

static void tend_bot(kb_hub *hub, kb_room *room) {
    bool ok = true;
    if (!room->thought)
        ok = begin_thought(hub, room);
    else if (room->thought->finished && has_come(hub, room->turn_began + room->saved.pace * 1e-3))
        ok = play_thought(hub, room);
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

void kb_room_tend(kb_hub *hub, kb_room *room) {
    bool watched = !LIST_EMPTY(&room->clients);
    if (room->thought &&
        (!watched || !bot_is_to_move(room) || room->thought->version != room->saved.version))
        drop_thought(room);
    if (room->saving || (room->retry > 0 && !has_come(hub, room->retry)))
        return;
    if (time(NULL) - room->saved.changed > hub->settings.limits.idle) {
        expire(hub, room);
        return;
    }
    if (watched && has_come(hub, kb_room_deadline(room))) {
        room->away[kb_saved_turn(&room->saved)] = true;
        kb_room_show(room);
    }
    if (watched && bot_is_to_move(room))
        tend_bot(hub, room);
}
