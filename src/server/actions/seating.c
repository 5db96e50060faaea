#include "server/actions/seating.h"

#include "server/hub/nickname.h"
#include "server/hub/room.h"

bool kb_person_for(const kb_call *call, const char *room_id, char *person, kb_error *error) {
    if (!call->client->player[0])
        return kb_secure_hex(person, KB_PERSON_SIZE, error);
    kb_person_of_player(room_id, call->client, person);
    return true;
}

bool kb_seat_newcomer(kb_call *call, kb_change *change, int seat, kb_error *error) {
    const kb_client *client = call->client;
    kb_stored_room *next = &change->next;
    if (!kb_person_for(call, next->id, change->person, error))
        return false;
    const kb_former *former = kb_stored_former(next, change->person);
    kb_stored_seat taken = {.level = next->seats[seat].level, .total = former ? former->total : 0};
    KB_SET_TEXT(taken.person, change->person);
    KB_SET_TEXT(taken.player, client->player);
    KB_SET_TEXT(taken.nickname, client->nickname);
    // A player gets none: it would outlive a device that is revoked.
    if (!client->player[0]) {
        if (!kb_secure_hex(change->token, sizeof change->token, error))
            return false;
        kb_hash_token(change->token, taken.token_hash);
    }
    next->seats[seat] = taken;
    return true;
}

bool kb_name_seat(kb_call *call, kb_change *change, int seat, kb_error *error) {
    kb_stored_seat *it = &change->next.seats[seat];
    if (!kb_read_nickname(call, it->nickname, error))
        return false;
    kb_make_nickname_distinct(change->room, &change->next, it->person, it->nickname);
    return true;
}

void kb_swap_seats(kb_stored_room *stored, int one, int other) {
    kb_stored_seat first = stored->seats[one], second = stored->seats[other];
    stored->seats[one] = second;
    stored->seats[one].level = first.level;
    stored->seats[other] = first;
    stored->seats[other].level = second.level;
}

kb_former *kb_remember(kb_stored_room *stored, const char *person) {
    const kb_former *known = kb_stored_former(stored, person);
    int gap = known ? (int)(known - stored->former) : KB_MAX_FORMER - 1;
    // A ban is the last thing to be forgotten.
    for (int i = gap; !known && i >= 0 && stored->former[gap].banned; i--)
        gap = stored->former[i].banned ? gap : i;
    kb_former it = known ? *known : (kb_former){0};
    KB_SET_TEXT(it.person, person);
    memmove(stored->former + 1, stored->former, (size_t)gap * sizeof it);
    stored->former[0] = it;
    return stored->former;
}

void kb_free_seat(kb_stored_room *stored, int seat) {
    kb_stored_seat *it = &stored->seats[seat];
    kb_remember(stored, it->person)->total = it->total;
    *it = (kb_stored_seat){.level = it->level};
}

void kb_reply_seat(kb_call *call, const kb_stored_room *stored, const char *person,
                   const char *token) {
    kb_request *request = &call->request;
    kb_reply_set(request, request->reply, "room", json_string(stored->id));
    kb_reply_set(request, request->reply, "seat", kb_json_seat(kb_stored_seat_of(stored, person)));
    kb_reply_set(request, request->reply, "person", json_string(person));
    kb_reply_set(request, request->reply, "token", *token ? json_string(token) : json_null());
}
