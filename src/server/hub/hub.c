// Connects clients, limits their rate, and dispatches their messages.
#include "server/hub/hub.h"

#include "base/clock.h"
#include "server/hub/actions.h"
#include "server/hub/change.h"
#include "server/hub/engine_job.h"
#include "server/hub/room.h"
#include "server/hub/send.h"
#include "server/hub/snapshot.h"
#include "server/hub/transaction.h"
#include <stdlib.h>

#define BURST_SECONDS 10 // a quiet connection saves up so many seconds of its rate
#define MAX_ID_BYTES 100
#define MIN_UPDATE_INTERVAL                                                                        \
    0.02 // seconds; looking over all the rooms more often would cost too much
#define MAX_UPDATE_INTERVAL 1.0 // seconds

static bool ping(kb_call *call, kb_error *error) {
    (void)call;
    (void)error;
    return true;
}

static const kb_action ping_action = {{.name = "ping"}, ping, false};

static const kb_action *const actions[] = {
    &kb_move_action,  &kb_create_action, &kb_join_action, &kb_sit_action,
    &kb_start_action, &kb_undo_action,   &kb_hint_action, &kb_again_action,
    &kb_back_action,  &kb_leave_action,  &ping_action,
};

static bool take_room(void *hub, kb_stored_room *stored) {
    kb_room *room = kb_room_add(hub, stored);
    if (room)
        room->exists = true;
    return room;
}

kb_hub *kb_hub_open(const kb_hub_settings *settings, kb_error *error) {
    kb_hub *hub = calloc(1, sizeof *hub);
    if (!hub) {
        kb_no_memory(error);
        return NULL;
    }
    json_object_seed(0); // before there are threads to race for it
    hub->settings = *settings;
    STAILQ_INIT(&hub->changes);
    kb_bot_cache_open(&hub->bots);
    if ((hub->store = kb_store_open(settings->data, error)) &&
        kb_store_load(hub->store, take_room, hub, error) &&
        (hub->workers = kb_workers_open(settings->wake, settings->context, error)))
        return hub;
    kb_hub_close(hub);
    return NULL;
}

void kb_hub_close(kb_hub *hub) {
    if (!hub)
        return;
    kb_workers_close(hub->workers);
    for (kb_change *change; (change = STAILQ_FIRST(&hub->changes));) {
        STAILQ_REMOVE_HEAD(&hub->changes, link);
        kb_change_drop(change);
    }
    while (!LIST_EMPTY(&hub->rooms))
        kb_room_remove(hub, LIST_FIRST(&hub->rooms));
    kb_bot_cache_close(&hub->bots);
    kb_store_close(hub->store);
    free(hub);
}

kb_client *kb_hub_connect(kb_hub *hub, void *peer) {
    kb_client *client = malloc(sizeof *client);
    json_t *inbox = client ? json_array() : NULL;
    if (!inbox) {
        free(client);
        return NULL;
    }
    *client = (kb_client){.hub = hub,
                          .peer = peer,
                          .seat = KB_NOBODY,
                          .credit = (double)hub->settings.limits.rate * BURST_SECONDS,
                          .credited = kb_now(),
                          .inbox = inbox};
    return client;
}

void kb_hub_disconnect(kb_client *client) {
    kb_room_exit(client);
    kb_send_snapshots(client->hub);
    kb_engine_jobs_cancel(client);
    if (client->change)
        client->change->client = NULL;
    if (client->blocked)
        LIST_REMOVE(client, in_blocked);
    json_decref(client->inbox);
    free(client);
}

// NULL for a request to the engine.
static const kb_action *find_action(const json_t *message) {
    const char *name = json_string_value(json_object_get(message, "do"));
    for (int i = 0; name && i < KB_COUNT(actions); i++)
        if (strcmp(name, actions[i]->kind.name) == 0)
            return actions[i] == &kb_hint_action &&
                           json_is_string(json_object_get(message, "record"))
                       ? NULL
                       : actions[i];
    return NULL;
}

static kb_room *room_of(const kb_client *client, const kb_action *action, const json_t *message) {
    if (action == &kb_join_action)
        return kb_room_find(client->hub, json_string_value(json_object_get(message, "room")));
    return action && (action->needs_room || action == &kb_leave_action) ? client->room : NULL;
}

static bool act(kb_call *call, const kb_action *action, kb_error *error) {
    if (!kb_request_lang(&call->request, error))
        return false;
    call->client->lang = error->lang;
    if (!action)
        return kb_engine_job_request(call, error);
    if (!kb_request_check_fields(&call->request, &action->kind, error))
        return false;
    if (action->needs_room && !call->room)
        return kb_deny(call, "no_room", error, "you are not in a room");
    return action->act(call, error);
}

// False if the message must wait for its room.
static bool handle(kb_client *client, const json_t *message) {
    const kb_action *action = find_action(message);
    kb_room *room = room_of(client, action, message);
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
    return true;
}

// A client's messages take effect in the order in which it sent them.
static void read_inbox(kb_client *client) {
    while (json_array_size(client->inbox) && !client->change &&
           handle(client, json_array_get(client->inbox, 0)))
        json_array_remove(client->inbox, 0);
    bool blocked = json_array_size(client->inbox) > 0;
    if (blocked && !client->blocked)
        LIST_INSERT_HEAD(&client->hub->blocked, client, in_blocked);
    if (!blocked && client->blocked)
        LIST_REMOVE(client, in_blocked);
    client->blocked = blocked;
}

static json_t *parse(const char *text, size_t length, kb_error *error) {
    json_error_t why;
    json_t *message = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &why);
    const json_t *id = json_object_get(message, "id");
    if (!message)
        kb_refuse(error, "bad JSON at byte %d: %s", why.position, why.text);
    else if (!json_is_object(message))
        kb_refuse(error, "a request must be a JSON object");
    else if (json_is_array(id) || json_is_object(id) || json_string_length(id) > MAX_ID_BYTES)
        kb_refuse(error, "\"id\" must be a number, or a string of at most %d bytes", MAX_ID_BYTES);
    else
        return message;
    json_decref(message);
    return NULL;
}

bool kb_hub_receive(kb_client *client, const char *text, size_t length) {
    double now = kb_now(), rate = client->hub->settings.limits.rate, burst = rate * BURST_SECONDS;
    client->credit = fmin(client->credit + (now - client->credited) * rate, burst) - 1;
    client->credited = now;
    if (client->credit < -burst)
        return false;
    kb_error error = {.lang = client->lang};
    json_t *message = parse(text, length, &error);
    if (!message) {
        kb_client_refuse(client, NULL, NULL, &error);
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
    LIST_FOREACH(room, &hub->rooms, link)
    kb_room_update(hub, room);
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
    return fmax(hub->due - kb_now(), 0);
}

bool kb_hub_is_idle(const kb_hub *hub) {
    for (kb_pool pool = 0; pool < KB_POOLS; pool++)
        if (kb_workers_load(hub->workers, pool))
            return false;
    return STAILQ_EMPTY(&hub->changes);
}
