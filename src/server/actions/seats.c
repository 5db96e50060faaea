// Entering a room, sitting down, and leaving.
#include "server/actions/actions.h"

#include "server/actions/seating.h"
#include "server/hub/change.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"

#define MAX_SPECTATORS 50
#define MAX_SEAT_CONNECTIONS 8

static kb_room *find_named_room(const kb_client *client, const json_t *message) {
    return kb_room_find(client->hub, json_string_value(json_object_get(message, "room")));
}

// Hashes are compared, so the time that it takes tells nothing of a token.
static int seat_of_token(const kb_stored_room *stored, const char *token) {
    char hash[KB_HASH_SIZE];
    kb_hash_token(token, hash);
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        if (strcmp(hash, stored->seats[seat].token_hash) == 0)
            return seat;
    return KB_NOBODY;
}

// Makes a seat that was held by a token the player's, with its part in the game on the table.
static void claim_seat(kb_stored_room *stored, int seat, const char *player, const char *person) {
    kb_stored_seat *it = &stored->seats[seat];
    int played = kb_stored_played_by(stored, it->person);
    if (played != KB_NOBODY) {
        KB_SET_TEXT(stored->lineup[played].person, person);
        KB_SET_TEXT(stored->lineup[played].player, player);
    }
    if (strcmp(stored->host, it->person) == 0)
        KB_SET_TEXT(stored->host, person);
    KB_SET_TEXT(it->person, person);
    KB_SET_TEXT(it->player, player);
    it->token_hash[0] = '\0';
}

// Who joins, and where they sit.
typedef struct {
    char person[KB_PERSON_SIZE];
    const char *token;
    int seat;
    bool claims;
} arrival;

static bool identify(kb_call *call, arrival *who, kb_error *error) {
    const kb_stored_room *stored = &call->room->stored;
    if (!kb_person_for(call, stored->id, who->person, error))
        return false;
    const kb_former *former = kb_stored_former(stored, who->person);
    if (former && former->banned)
        return kb_deny(call, "removed", error, "the host has removed you from this room");
    who->seat = kb_stored_seat_of(stored, who->person);
    if (who->seat != KB_NOBODY || !*who->token) {
        who->token = "";
        return true;
    }
    if ((who->seat = seat_of_token(stored, who->token)) == KB_NOBODY)
        return kb_deny(call, "bad_token", error, "this seat is no longer yours");
    // Nobody is credited with two seats of one game.
    who->claims = call->client->player[0] && kb_stored_played_by(stored, who->person) == KB_NOBODY;
    if (who->claims)
        who->token = "";
    else
        KB_SET_TEXT(who->person, stored->seats[who->seat].person);
    return true;
}

static bool enter(kb_call *call, const arrival *who, bool back, kb_error *error) {
    const kb_stored_room *stored = &call->room->stored;
    kb_request *request = &call->request;
    kb_reply_set(request, request->reply, "room", json_string(stored->id));
    kb_reply_set(request, request->reply, "seat", kb_json_seat(who->seat));
    kb_reply_set(request, request->reply, "person", json_string(who->person));
    if (who->seat == KB_NOBODY || !(who->claims || (back && stored->seats[who->seat].away))) {
        kb_room_enter(call->room, call->client, who->person, who->token);
        return true;
    }
    kb_change *change = kb_change_begin(call->room, error);
    if (!change)
        return false;
    if (who->claims)
        claim_seat(&change->next, who->seat, call->client->player, who->person);
    if (back)
        change->next.seats[who->seat].away = false;
    KB_SET_TEXT(change->person, who->person);
    KB_SET_TEXT(change->token, who->token);
    return kb_change_commit_if(call, change, true, error);
}

static bool join(kb_call *call, kb_error *error) {
    const kb_request *request = &call->request;
    const char *id = NULL;
    arrival who = {.token = ""};
    bool back = true;
    if (!kb_request_text(request, "room", &id, error) ||
        !kb_request_text(request, "token", &who.token, error) ||
        !kb_request_flag(request, "back", &back, error))
        return false;
    if (!call->room)
        return kb_deny(call, "no_room", error, "there is no such room; it may have expired");
    if (!identify(call, &who, error))
        return false;
    bool there = call->client->room == call->room && call->client->seat == who.seat;
    if (!there && kb_room_count(call->room, who.seat) >=
                      (who.seat == KB_NOBODY ? MAX_SPECTATORS : MAX_SEAT_CONNECTIONS))
        return kb_deny(call, "busy", error, "the room is full");
    return enter(call, &who, back, error);
}

static bool take_seat(kb_call *call, kb_change *change, kb_error *error) {
    const kb_client *client = call->client;
    kb_stored_room *next = &change->next;
    int own = client->seat, typed = own + 1;
    while (own == KB_NOBODY && (!typed || kb_stored_has_person(next, typed - 1)))
        typed++;
    if (!kb_request_int(&call->request, "seat", 1, kb_stored_seat_count(next), &typed, error))
        return false;
    int seat = typed - 1;
    if (seat != own && kb_stored_has_person(next, seat))
        return kb_deny(call, "seat_taken", error, "this seat is taken");
    if (own != KB_NOBODY)
        kb_swap_seats(next, own, seat);
    else if (!kb_seat_newcomer(call, change, seat, error))
        return false;
    kb_reply_seat(call, next, next->seats[seat].person,
                  own == KB_NOBODY ? change->token : client->token);
    return kb_name_seat(call, change, seat, error);
}

static bool sit(kb_call *call, kb_error *error) {
    if (kb_check_permission(call, kb_why_not_sit, error))
        return kb_change_room(call, take_seat, error);
    // If someone with a seat would be allowed, the only reason is that the room is full.
    call->code = kb_why_not_sit(call->room, 0) ? call->code : "seat_taken";
    return false;
}

static kb_room *find_room_to_leave(const kb_client *client, const json_t *message) {
    return json_is_string(json_object_get(message, "room")) ? find_named_room(client, message)
                                                            : client->room;
}

// A player has a seat in a room without being in it.
static int seat_of_caller(const kb_call *call) {
    char person[KB_PERSON_SIZE];
    if (call->room == call->client->room)
        return call->client->seat;
    kb_person_of_player(call->room->stored.id, call->client, person);
    return call->client->player[0] ? kb_stored_seat_of(&call->room->stored, person) : KB_NOBODY;
}

static bool give_up(kb_call *call, kb_change *change, kb_error *error) {
    (void)error;
    kb_stored_room *next = &change->next;
    int seat = seat_of_caller(call);
    change->leaves = call->room == call->client->room;
    change->deletes = next->mode != KB_MODE_SHARED;
    if (change->deletes)
        return true;
    if (kb_stored_is_playing(next))
        next->lineup[seat].left = true;
    kb_free_seat(next, seat);
    return true;
}

static bool leave(kb_call *call, kb_error *error) {
    const char *id = "";
    bool forget = false, inside = call->room == call->client->room;
    if (!kb_request_flag(&call->request, "forget", &forget, error) ||
        !kb_request_text(&call->request, "room", &id, error))
        return false;
    if (!call->room)
        return true;
    // A room of bots belongs to nobody, so the last to leave may delete it.
    bool last = call->room->stored.mode == KB_MODE_WATCH && inside &&
                kb_room_count(call->room, KB_NOBODY) == 1;
    if (forget && (last || seat_of_caller(call) != KB_NOBODY))
        return kb_change_room(call, give_up, error);
    if (inside)
        kb_room_exit(call->client);
    return true;
}

const kb_action kb_seat_actions[] = {
    {.kind = {"join", {"room", "token", "back"}, NULL}, .act = join, .find_room = find_named_room},
    {.kind = {"sit", {"seat", "nickname"}, NULL}, .act = sit, .needs = KB_NEEDS_ROOM},
    {.kind = {"leave", {"forget", "room"}, NULL}, .act = leave, .find_room = find_room_to_leave},
    {.act = NULL},
};
