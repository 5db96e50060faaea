// Connects clients, limits their rate, and dispatches their messages.
#include "server/hub/hub.h"

#include "base/clock.h"
#include "server/actions/actions.h"
#include "server/hub/change.h"
#include "server/hub/engine_job.h"
#include "server/hub/message.h"
#include "server/hub/query.h"
#include "server/hub/room.h"
#include "server/hub/room_timers.h"
#include "server/hub/send.h"
#include "server/hub/shares.h"
#include "server/hub/snapshot.h"
#include "server/hub/transaction.h"
#include "server/quick_json.h"
#include "server/store/rooms.h"
#include <stdlib.h>

#define BURST_SECONDS 10 // a quiet connection saves up so many seconds of its rate
// In seconds. Looking over all the rooms more often would cost too much.
#define MIN_UPDATE_INTERVAL 0.02
#define MAX_UPDATE_INTERVAL 1.0
#define SWEEP_INTERVAL 10.0

static bool take_room(void *hub, kb_stored_room *stored) {
    kb_room *room = kb_room_add(hub, stored, NULL);
    if (room)
        room->exists = true;
    return room;
}

static bool start_clock(kb_hub *hub, kb_error *error) {
    int64_t seconds = 0;
    bool ok = kb_rooms_load_clock(hub->store, &seconds, error);
    hub->written = kb_now();
    hub->clock_offset = (double)seconds - hub->written;
    return ok;
}

kb_hub *kb_hub_open(const kb_hub_settings *settings, kb_error *error) {
    kb_hub *hub = calloc(1, sizeof *hub);
    if (!hub) {
        kb_no_memory(error);
        return NULL;
    }
    json_object_seed(0); // before there are threads to race for it
    kb_quick_json_install();
    hub->settings = *settings;
    STAILQ_INIT(&hub->changes);
    TAILQ_INIT(&hub->rooms);
    TAILQ_INIT(&hub->engine_jobs);
    kb_bot_cache_open(&hub->bots);
    if ((hub->store = kb_store_open(settings->data, error)) && start_clock(hub, error) &&
        kb_rooms_load(hub->store, take_room, hub, error) &&
        (hub->workers = kb_workers_open(settings->wake, settings->context, error)))
        return hub;
    kb_hub_close(hub);
    return NULL;
}

void kb_hub_close(kb_hub *hub) {
    if (!hub)
        return;
    hub->closing = true;
    kb_workers_close(hub->workers);
    for (kb_change *change; (change = STAILQ_FIRST(&hub->changes));) {
        STAILQ_REMOVE_HEAD(&hub->changes, link);
        kb_change_drop(change);
    }
    while (!TAILQ_EMPTY(&hub->rooms))
        kb_room_remove(hub, TAILQ_FIRST(&hub->rooms));
    kb_shares_sweep(hub);
    kb_bot_cache_close(&hub->bots);
    kb_store_close(hub->store);
    free(hub);
}

kb_share *kb_hub_admit(kb_hub *hub, const char *address) {
    kb_share *share = kb_share_of(hub, address);
    if (!share || share->connections >= kb_share_connections(hub, KB_BY_ADDRESS))
        return NULL;
    share->connections++;
    return share;
}

void kb_hub_release(kb_share *address) {
    if (address)
        address->connections--;
}

kb_client *kb_hub_connect(kb_hub *hub, void *peer, kb_share *address) {
    kb_client *client = malloc(sizeof *client);
    json_t *inbox = client ? json_array() : NULL;
    if (!inbox) {
        free(client);
        return NULL;
    }
    *client = (kb_client){.hub = hub,
                          .peer = peer,
                          .shares[KB_BY_ADDRESS] = address,
                          .seat = KB_NOBODY,
                          .credit = (double)hub->settings.limits.rate * BURST_SECONDS,
                          .credited = kb_now(),
                          .inbox = inbox};
    LIST_INSERT_HEAD(&hub->clients, client, link);
    return client;
}

void kb_hub_disconnect(kb_client *client) {
    kb_room_exit(client);
    kb_send_snapshots(client->hub);
    kb_engine_jobs_cancel(client);
    if (client->change)
        client->change->client = NULL;
    if (client->query)
        client->query->client = NULL;
    kb_hub_release(client->shares[KB_BY_PLAYER]);
    LIST_REMOVE(client, link);
    json_decref(client->muted);
    if (client->blocked)
        LIST_REMOVE(client, in_blocked);
    json_decref(client->inbox);
    free(client);
}

static bool act(kb_call *call, const kb_action *action, kb_error *error) {
    if (!kb_request_lang(&call->request, error))
        return false;
    call->client->lang = error->lang;
    if (!action)
        return kb_engine_job_request(call, error);
    if (!kb_request_check_fields(&call->request, &action->kind, error))
        return false;
    if (action->needs & KB_NEEDS_PLAYER && !call->client->player[0])
        return kb_deny(call, "no_player", error, "send hello first");
    if (action->needs & KB_NEEDS_ROOM && !call->room)
        return kb_deny(call, "no_room", error, "you are not in a room");
    call->client->credit -= action->extra_cost;
    return action->act(call, error);
}

// False if the message must wait for its room, and be handled again.
static bool handle(kb_client *client, const json_t *message) {
    const kb_action *action = kb_action_for(message);
    kb_room *room = kb_action_room(action, client, message);
    if (room && room->saving)
        return false;
    kb_error error = {.lang = client->lang};
    json_t *reply = json_pack("{sO*}", "id", json_object_get(message, "id"));
    kb_call call = {{.fields = message, .reply = reply}, client->hub, client, room, NULL, false};
    bool ok = act(&call, action, &error);
    kb_send_snapshots(client->hub);
    if (!ok)
        kb_client_refuse(client, reply, call.code, &error);
    else if (!call.deferred)
        kb_client_send(client, json_incref(reply));
    json_decref(reply);
    return !client->change || !client->change->repeats;
}

// A client's messages take effect in the order in which it sent them.
static void read_inbox(kb_client *client) {
    while (json_array_size(client->inbox) && !client->change && !client->query &&
           handle(client, json_array_get(client->inbox, 0)))
        json_array_remove(client->inbox, 0);
    bool blocked = json_array_size(client->inbox) > 0;
    if (blocked && !client->blocked)
        LIST_INSERT_HEAD(&client->hub->blocked, client, in_blocked);
    if (!blocked && client->blocked)
        LIST_REMOVE(client, in_blocked);
    client->blocked = blocked;
}

bool kb_hub_receive(kb_client *client, const char *text, size_t length) {
    double now = kb_now(), rate = client->hub->settings.limits.rate, burst = rate * BURST_SECONDS;
    client->credit = fmin(client->credit + (now - client->credited) * rate, burst) - 1;
    client->credited = now;
    if (client->credit < -burst)
        return false;
    kb_error error = {.lang = client->lang};
    json_t *message;
    if (!kb_message_read(text, length, &message, &error)) {
        kb_client_refuse(client, message, NULL, &error);
    } else if (client->credit < 0 || json_array_size(client->inbox) >= KB_MAX_UNANSWERED ||
               json_array_append(client->inbox, message) != 0) {
        kb_refuse(&error, "too many messages; wait a moment");
        kb_client_refuse(client, message, "busy", &error);
    }
    json_decref(message);
    read_inbox(client);
    return true;
}

static void update_rooms(kb_hub *hub) {
    hub->due = kb_now() + MAX_UPDATE_INTERVAL;
    kb_room *room;
    TAILQ_FOREACH(room, &hub->rooms, link) {
        kb_room_update(hub, room);
    }
    if (kb_now() - hub->swept > SWEEP_INTERVAL)
        kb_shares_sweep(hub);
    hub->due = fmax(hub->due, kb_now() + MIN_UPDATE_INTERVAL);
}

double kb_hub_run(kb_hub *hub) {
    kb_workers_finish(hub->workers);
    for (kb_client *client = LIST_FIRST(&hub->blocked), *next; client; client = next) {
        next = LIST_NEXT(client, in_blocked);
        read_inbox(client);
    }
    if (kb_now() >= hub->due)
        update_rooms(hub);
    kb_send_snapshots(hub);
    kb_transaction_start(hub);
    kb_workers_wake_levels(hub->workers);
    return fmax(hub->due - kb_now(), 0);
}

bool kb_hub_is_idle(const kb_hub *hub) {
    for (kb_pool pool = 0; pool < KB_POOLS; pool++)
        if (kb_workers_load(hub->workers, pool))
            return false;
    return STAILQ_EMPTY(&hub->changes);
}
