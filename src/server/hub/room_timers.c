#include "server/hub/room_timers.h"

#include "base/clock.h"
#include "server/hub/bot_job.h"
#include "server/hub/change.h"

#define WAIT_SECONDS 0.05 // until a bot that must wait tries again

static bool bot_is_to_move(const kb_stored_room *stored) {
    int seat = kb_stored_turn(stored);
    return seat != KB_NOBODY && (stored->seats[seat].away || !kb_stored_has_person(stored, seat));
}

double kb_room_deadline(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    bool runs =
        kb_stored_is_playing(stored) && !bot_is_to_move(stored) && kb_stored_people(stored) > 1;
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
    if (!room->bot_job && kb_bot_job_must_wait(hub, room))
        hub->due = fmin(hub->due, kb_now() + WAIT_SECONDS);
    else if (!room->bot_job)
        ok = kb_bot_job_start(hub, room, kb_room_update);
    else if (room->bot_job->finished && is_due(hub, room->turn_began + room->stored.pace * 1e-3))
        ok = kb_bot_job_play(hub, room);
    if (!ok)
        room->retry = kb_now() + KB_RETRY_SECONDS;
}

// Who takes over from a host that has been gone for as long as a turn may take, or KB_NOBODY.
static int find_new_host(kb_hub *hub, kb_room *room) {
    int host = kb_stored_seat_of(&room->stored, room->stored.host);
    if (host == KB_NOBODY || kb_room_count(room, host)) {
        room->host_gone = 0;
        return KB_NOBODY;
    }
    if (room->host_gone == 0)
        room->host_gone = kb_now();
    for (int seat = 0; seat < kb_stored_seat_count(&room->stored); seat++)
        if (kb_room_count(room, seat))
            return is_due(hub, room->host_gone + room->stored.turn_seconds) ? seat : KB_NOBODY;
    return KB_NOBODY;
}

static void update_people(kb_hub *hub, kb_room *room) {
    bool late = is_due(hub, kb_room_deadline(room));
    int host = find_new_host(hub, room);
    // Storing it now and then keeps a room that was in use from expiring soon after a restart.
    bool old = kb_hub_clock(hub) - room->stored.changed > hub->settings.limits.idle / 4;
    kb_change *change =
        late || old || host != KB_NOBODY ? kb_change_begin(room, &(kb_error){0}) : NULL;
    if (!change)
        return;
    if (late)
        change->next.seats[kb_stored_turn(&room->stored)].away = true;
    if (host != KB_NOBODY)
        KB_SET_TEXT(change->next.host, room->stored.seats[host].person);
    kb_change_commit(hub, change, &(kb_error){0});
}

void kb_room_update(kb_hub *hub, kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    bool occupied = !LIST_EMPTY(&room->clients);
    bool runs = occupied || (stored->mode == KB_MODE_SHARED && !kb_stored_people(stored));
    bool bot_moves = runs && !hub->closing && bot_is_to_move(stored);
    if (room->bot_job && (!bot_moves || room->bot_job->version != stored->version))
        kb_bot_job_cancel(room);
    if (hub->closing || room->saving || (room->retry > 0 && !is_due(hub, room->retry)))
        return;
    if (bot_moves)
        update_bot(hub, room);
    if (room->saving)
        return;
    if (occupied)
        update_people(hub, room);
    else if (kb_hub_clock(hub) - room->visited > hub->settings.limits.idle)
        kb_change_delete(hub, room, &(kb_error){0});
}
