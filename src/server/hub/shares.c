#include "server/hub/shares.h"

#include "base/clock.h"
#include "server/hub/change.h"
#include <search.h>
#include <stdlib.h>

#define LEAST_OF_ADDRESS 100 // rooms or connections; a club may sit behind one address
#define PLAYER_ROOMS 30
#define PLAYER_CONNECTIONS 20

typedef struct {
    double seconds; // between two, in the long run
    int burst;
} rate;

static const struct {
    rate address, own; // the latter for a player, and for a connection
} rates[KB_RATIONS] = {
    [KB_WRONG_CODE] = {{30, 20}, {60, 5}},
    [KB_NEW_PLAYER] = {{10, 100}, {60, 3}},
    [KB_CHAT] = {{0.2, 50}, {2, 5}},
};
// Whoever has many addresses must not find rooms by trying them all.
static const rate all_wrong_codes = {0.2, 1000};

static int compare(const void *one, const void *other) {
    return strcmp(one, other); // a share begins with its name
}

kb_share *kb_share_of(kb_hub *hub, const char *name) {
    kb_share **found = tfind(name, &hub->shares_by_name, compare);
    if (found || !*name)
        return found ? *found : NULL;
    kb_share *share = calloc(1, sizeof *share);
    if (share)
        KB_SET_TEXT(share->name, name);
    if (!share || !tsearch(share, &hub->shares_by_name, compare)) {
        free(share);
        return NULL;
    }
    LIST_INSERT_HEAD(&hub->shares, share, link);
    return share;
}

static bool is_unused(const kb_share *share, double now) {
    for (int i = 0; i < KB_RATIONS; i++)
        if (share->spent[i] > now)
            return false;
    return !share->connections && !share->rooms && !share->jobs && !share->expert_moves;
}

void kb_shares_sweep(kb_hub *hub) {
    hub->swept = kb_now();
    for (kb_share *share = LIST_FIRST(&hub->shares), *next; share; share = next) {
        next = LIST_NEXT(share, link);
        if (!hub->closing && !is_unused(share, hub->swept))
            continue;
        tdelete(share, &hub->shares_by_name, compare);
        LIST_REMOVE(share, link);
        free(share);
    }
}

static int share_of_address(const kb_hub *hub, int all) {
    return kb_max(all * hub->settings.limits.share / 100, LEAST_OF_ADDRESS);
}

int kb_share_rooms(const kb_hub *hub, int kind) {
    return kind == KB_BY_PLAYER ? PLAYER_ROOMS : share_of_address(hub, hub->settings.limits.rooms);
}

int kb_share_connections(const kb_hub *hub, int kind) {
    return kind == KB_BY_PLAYER ? PLAYER_CONNECTIONS
                                : share_of_address(hub, hub->settings.limits.connections);
}

static bool has_left(double spent, rate it) {
    return spent - kb_now() <= it.seconds * (it.burst - 1);
}

static void spend(double *spent, rate it) {
    *spent = fmax(*spent, kb_now()) + it.seconds;
}

bool kb_ration_left(const kb_client *client, kb_ration ration) {
    const kb_share *address = client->shares[KB_BY_ADDRESS], *player = client->shares[KB_BY_PLAYER];
    const kb_hub *hub = client->hub;
    return has_left(client->spent[ration], rates[ration].own) &&
           (!player || has_left(player->spent[ration], rates[ration].own)) &&
           (!address || hub->settings.limits.share == 100 ||
            has_left(address->spent[ration], rates[ration].address)) &&
           (ration != KB_WRONG_CODE || has_left(hub->wrong_codes, all_wrong_codes));
}

void kb_ration_spend(kb_client *client, kb_ration ration) {
    kb_share *address = client->shares[KB_BY_ADDRESS], *player = client->shares[KB_BY_PLAYER];
    spend(&client->spent[ration], rates[ration].own);
    if (player)
        spend(&player->spent[ration], rates[ration].own);
    if (address)
        spend(&address->spent[ration], rates[ration].address);
    if (ration == KB_WRONG_CODE)
        spend(&client->hub->wrong_codes, all_wrong_codes);
}

// Nobody is in it, and it never began, or its one game is among its owner's past games.
static bool is_spare(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    return room->exists && !room->saving && LIST_EMPTY(&room->clients) &&
           (!stored->begun ||
            (stored->mode == KB_MODE_PRIVATE && stored->owner[0] && kb_stored_is_over(stored)));
}

static int rooms_of_address(const kb_room *room) {
    return room->shares[KB_BY_ADDRESS] ? room->shares[KB_BY_ADDRESS]->rooms : 0;
}

// The oldest of that share. With NULL, the oldest of whichever address holds the most.
static kb_room *find_spare(const kb_hub *hub, const kb_share *share, int kind) {
    kb_room *room, *found = NULL;
    TAILQ_FOREACH(room, &hub->rooms, link) {
        if ((share && room->shares[kind] != share) || !is_spare(room))
            continue;
        if (share)
            return room;
        if (!found || rooms_of_address(room) > rooms_of_address(found))
            found = room;
    }
    return found;
}

bool kb_make_space_for_room(kb_call *call, kb_error *error) {
    kb_hub *hub = call->hub;
    for (int kind = KB_BY_PLAYER; kind >= 0; kind--) {
        const kb_share *share = call->client->shares[kind];
        if (!share || share->rooms <= kb_share_rooms(hub, kind))
            continue;
        kb_room *spare = find_spare(hub, share, kind);
        return spare ? kb_change_delete(hub, spare, error)
                     : kb_deny(call, "busy", error,
                               "you have too many rooms; finish or give up a game first");
    }
    if (hub->room_count <= hub->settings.limits.rooms)
        return true;
    kb_room *spare = find_spare(hub, NULL, 0);
    return spare ? kb_change_delete(hub, spare, error)
                 : kb_deny(call, "busy", error,
                           "the server has no space for another room; try later");
}
