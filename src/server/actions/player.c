// Becoming a player, and carrying that to other devices. Each device has a secret of its own.
#include "server/actions/actions.h"

#include "server/hub/nickname.h"
#include "server/hub/query.h"
#include "server/hub/room.h"
#include "server/hub/send.h"
#include "server/hub/shares.h"
#include "server/hub/snapshot.h"

#define MAX_DEVICES 20

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Adds a new `device`, its `secret` and that secret's `hash`.
static bool add_new_device(json_t *values, kb_error *error) {
    char device[KB_PLAYER_SIZE], secret[KB_TOKEN_SIZE], hash[KB_HASH_SIZE];
    if (!kb_secure_hex(device, sizeof device, error) ||
        !kb_secure_hex(secret, sizeof secret, error))
        return false;
    kb_hash_token(secret, hash);
    return json_object_update_new(values, json_pack("{ss ss ss}", "device", device, "secret",
                                                    secret, "hash", hash)) == 0 ||
           kb_no_memory(error);
}

static bool store_device(kb_query *query, kb_store *store) {
    json_object_set(query->answer, "device", json_object_get(query->values, "device"));
    json_object_set(query->answer, "secret", json_object_get(query->values, "secret"));
    json_t *count =
        kb_store_row(store, "SELECT count(*) FROM devices WHERE player = :player", query->values);
    bool full = json_integer_value(count) >= MAX_DEVICES;
    json_decref(count);
    if (full)
        return kb_deny(query, "busy", &query->error, "you have too many devices; unlink one first");
    kb_store_run(store, "INSERT INTO devices VALUES (:hash, :device, :player, :name, unixepoch())",
                 query->values);
    return true;
}

static bool find_player(kb_query *query, kb_store *store) {
    kb_store_run(store,
                 "UPDATE players SET nickname = :nickname WHERE nickname != :nickname"
                 " AND id = (SELECT player FROM devices WHERE secret_hash = :hash)",
                 query->values);
    json_t *row = kb_store_row(
        store,
        "SELECT json_object('player', player, 'device', devices.id, 'nickname', nickname)"
        " FROM devices JOIN players ON players.id = player WHERE secret_hash = :hash",
        query->values);
    return json_object_update_new(query->answer, row) == 0 ||
           kb_deny(query, "bad_secret", &query->error, "this device is no longer linked");
}

static bool store_player(kb_query *query, kb_store *store) {
    kb_store_run(store, "INSERT INTO players VALUES (:player, coalesce(:nickname, ''))",
                 query->values);
    return store_device(query, store) && find_player(query, store);
}

// Its seat went with the player that it was.
static void sign_out(kb_client *client) {
    kb_room_exit(client);
    if (client->change) {
        client->change->person[0] = '\0';
        client->change->leaves = false;
    }
    if (client->shares[KB_BY_PLAYER])
        client->shares[KB_BY_PLAYER]->connections--;
    client->shares[KB_BY_PLAYER] = NULL;
    client->player[0] = client->device[0] = client->nickname[0] = '\0';
    kb_send_snapshots(client->hub);
}

static bool sign_in(kb_query *query) {
    kb_client *client = query->client;
    const char *player = text_of(query->answer, "player");
    if (!client)
        return true;
    if (strcmp(player, client->player) != 0) {
        kb_share *share = kb_share_of(query->hub, player);
        if (!share || share->connections >= kb_share_connections(query->hub, KB_BY_PLAYER))
            return kb_deny(query, "busy", &query->error,
                           "you have too many pages open; close some");
        sign_out(client);
        share->connections++;
        client->shares[KB_BY_PLAYER] = share;
    }
    KB_SET_TEXT(client->player, player);
    KB_SET_TEXT(client->device, text_of(query->answer, "device"));
    KB_SET_TEXT(client->nickname, text_of(query->answer, "nickname"));
    return true;
}

static bool read_device_name(const kb_call *call, char *name, kb_error *error) {
    return kb_read_line_of_text(call, "name", KB_MAX_NICKNAME, name) ||
           kb_refuse(error, "a device's name is one line of at most %d characters",
                     KB_MAX_NICKNAME);
}

static bool start_with_new_device(kb_call *call, json_t *values, kb_query_run *run,
                                  kb_query_done *done, kb_error *error) {
    if (add_new_device(values, error))
        return kb_query_start(call, values, run, done, error);
    json_decref(values);
    return false;
}

static bool hello(kb_call *call, kb_error *error) {
    char nickname[KB_NICKNAME_SIZE], name[KB_NICKNAME_SIZE] = "", id[KB_PLAYER_SIZE],
                                     hash[KB_HASH_SIZE];
    const char *secret = "",
               *typed = kb_request_field(&call->request, "nickname") ? nickname : NULL;
    if (!kb_request_text(&call->request, "secret", &secret, error) ||
        !kb_read_nickname(call, nickname, error) || !read_device_name(call, name, error))
        return false;
    if (kb_request_field(&call->request, "secret")) {
        kb_hash_token(secret, hash);
        return kb_query_start(call, json_pack("{ss ss*}", "hash", hash, "nickname", typed),
                              find_player, sign_in, error);
    }
    if (!kb_ration_left(call->client, KB_NEW_PLAYER))
        return kb_deny(call, "busy", error, "the server is busy; try again in a moment");
    kb_ration_spend(call->client, KB_NEW_PLAYER);
    return kb_secure_hex(id, sizeof id, error) &&
           start_with_new_device(
               call, json_pack("{ss ss ss*}", "player", id, "name", name, "nickname", typed),
               store_player, sign_in, error);
}

static bool link_device(kb_call *call, kb_error *error) {
    char name[KB_NICKNAME_SIZE] = "";
    return read_device_name(call, name, error) &&
           start_with_new_device(call, json_pack("{ss}", "name", name), store_device, NULL, error);
}

static bool list_devices(kb_query *query, kb_store *store) {
    json_object_set_new(query->answer, "devices",
                        kb_store_rows(store,
                                      "SELECT json_object('device', id, 'name', name, 'time', time)"
                                      " FROM devices WHERE player = :player ORDER BY time, id",
                                      query->values));
    return true;
}

static bool devices(kb_call *call, kb_error *error) {
    return kb_query_start(call, json_object(), list_devices, NULL, error);
}

// A device that has just been revoked itself revokes nothing, so a player always keeps one.
static bool delete_device(kb_query *query, kb_store *store) {
    bool deleted =
        kb_store_run(store,
                     "DELETE FROM devices WHERE player = :player AND id = :device AND"
                     " EXISTS (SELECT 1 FROM devices WHERE player = :player AND id = :own)",
                     query->values);
    if (!deleted)
        json_object_del(query->values, "device");
    return list_devices(query, store);
}

static bool sign_out_device(kb_query *query) {
    const char *device = text_of(query->values, "device");
    kb_client *client;
    LIST_FOREACH(client, &query->hub->clients, link) {
        if (*device && strcmp(client->device, device) == 0) {
            sign_out(client);
            kb_client_send(client, json_pack("{ss}", "event", "revoked"));
        }
    }
    return true;
}

static bool revoke_device(kb_call *call, kb_error *error) {
    const char *device = NULL, *own = call->client->device;
    if (!kb_request_text(&call->request, "device", &device, error))
        return false;
    if (strcmp(device, own) == 0)
        return kb_deny(call, "not_allowed", error, "unlink this device from another one");
    return kb_query_start(call, json_pack("{ss ss}", "device", device, "own", own), delete_device,
                          sign_out_device, error);
}

const kb_action kb_player_actions[] = {
    {.kind = {"hello", {"secret", "nickname", "name"}, NULL}, .act = hello},
    {.kind = {"link", {"name"}, NULL}, .act = link_device, .needs = KB_NEEDS_PLAYER},
    {.kind.name = "devices", .act = devices, .needs = KB_NEEDS_PLAYER},
    {.kind = {"revoke", {"device"}, NULL}, .act = revoke_device, .needs = KB_NEEDS_PLAYER},
    {.act = NULL},
};
