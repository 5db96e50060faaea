#include "server/hub/room_timers.h"

#include "base/clock.h"
#include "server/hub/bot_job.h"
#include "server/hub/change.h"
#include "server/hub/round.h"

#define WAIT_SECONDS 0.05 // until a bot that must wait tries again
#define HEAD_START 3      // times `pace`, for which bots let people throw in first

static unsigned acting_people(const kb_stored_room *stored) {
    return kb_stored_actors(stored) & ~kb_stored_acting_bots(stored);
}

static bool person_is_to_move(const kb_stored_room *stored) {
    int turn = kb_stored_turn(stored);
    return turn != KB_NOBODY && acting_people(stored) >> turn & 1;
}

// Whether a bot is to lead or to defend, or has the turn under strict order.
static bool bot_moves_alone(const kb_stored_room *stored) {
    return kb_stored_is_playing(stored) && !person_is_to_move(stored) &&
           !kb_stored_is_closing(stored);
}

double kb_room_deadline(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    bool runs =
        kb_stored_people(stored) > 1 && person_is_to_move(stored) && !kb_stored_is_closing(stored);
    return runs ? room->turn_began + stored->turn_seconds : INFINITY;
}

double kb_room_countdown(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    bool runs =
        kb_stored_people(stored) > 1 && kb_stored_is_closing(stored) && acting_people(stored);
    return runs ? room->turn_began + stored->throw_seconds : INFINITY;
}

// Other bots lose nothing by letting one that defends answer first, and that saves their searches.
static unsigned bots_to_ask(const kb_stored_room *stored) {
    int turn = kb_stored_turn(stored);
    return turn != KB_NOBODY && bot_moves_alone(stored) ? 1U << turn
                                                        : kb_stored_acting_bots(stored);
}

// It goes by public facts alone, so a throw-in and a `done` come equally late.
static double bots_pause(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    double pace = kb_stored_is_skipping(stored) ? 0 : stored->pace * 1e-3;
    if (bot_moves_alone(stored) || !acting_people(stored))
        return pace;
    double half_countdown = (kb_room_countdown(room) - room->turn_began) / 2;
    return fmax(pace, fmin(HEAD_START * pace, half_countdown));
}

// Whether that time has come. If not, the hub will update its rooms again by then.
static bool is_due(kb_hub *hub, double time) {
    if (time <= kb_now())
        return true;
    hub->due = fmin(hub->due, time);
    return false;
}

static void update_bots(kb_hub *hub, kb_room *room, unsigned bots) {
    bool ok = true, finished = true;
    for (uint64_t rest = bots; ok && rest;) {
        int seat = kb_pop_lowest(&rest);
        const kb_bot_job *job = room->bot_jobs[seat];
        finished = finished && job && job->finished;
        if (!job && kb_bot_job_must_wait(hub, room, seat))
            hub->due = fmin(hub->due, kb_now() + WAIT_SECONDS);
        else if (!job)
            ok = kb_bot_job_start(hub, room, seat, kb_room_update);
    }
    if (finished && is_due(hub, room->turn_began + bots_pause(room)))
        ok = kb_bot_jobs_play(hub, room);
    if (!ok)
        room->retry = kb_now() + KB_RETRY_SECONDS;
}

static void end_countdown(kb_hub *hub, kb_room *room) {
    kb_error error = {0};
    kb_change *change = kb_change_begin(room, &error);
    if (!change)
        return;
    if (kb_round_decline(&change->next, acting_people(&room->stored), KB_COUNTDOWN_MOVES, &error))
        kb_change_commit(hub, change, &error);
    else
        kb_change_drop(change);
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
    unsigned bots = runs && !hub->closing ? bots_to_ask(stored) : 0;
    kb_bot_jobs_keep(room, bots);
    if (hub->closing || room->saving || (room->retry > 0 && !is_due(hub, room->retry)))
        return;
    if (bots)
        update_bots(hub, room, bots);
    if (occupied && !room->saving && is_due(hub, kb_room_countdown(room)))
        end_countdown(hub, room);
    if (room->saving)
        return;
    if (occupied)
        update_people(hub, room);
    else if (kb_hub_clock(hub) - room->visited > hub->settings.limits.idle)
        kb_change_delete(hub, room, &(kb_error){0});
}
