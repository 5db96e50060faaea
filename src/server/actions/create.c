// Opening a room.
#include "server/actions/actions.h"

#include "interface/practice.h"
#include "record/complete.h"
#include "server/actions/room_settings.h"
#include "server/actions/seating.h"
#include "server/hub/change.h"
#include "server/hub/room.h"
#include "server/hub/round.h"
#include "server/hub/shares.h"

#define DEFAULT_PACE 800 // ms
#define DEFAULT_TURN_SECONDS 60

// A player's `key` always leads to the same id, so a message that is sent again finds its room.
static bool id_from_key(const kb_client *client, const json_t *message, char *id) {
    const char *key = json_string_value(json_object_get(message, "key"));
    if (key && client->player[0])
        kb_derive_id(client->player, key, id, KB_ROOM_ID_SIZE);
    return key && client->player[0];
}

static kb_room *find_made_room(const kb_client *client, const json_t *message) {
    char id[KB_ROOM_ID_SIZE];
    return id_from_key(client, message, id) ? kb_room_find(client->hub, id) : NULL;
}

static bool read_id(kb_call *call, char *id, kb_error *error) {
    const char *key = "";
    if (id_from_key(call->client, call->request.fields, id))
        return true;
    return kb_request_text(&call->request, "key", &key, error) &&
           (!*key || kb_deny(call, "no_player", error, "send hello first")) &&
           kb_secure_hex(id, KB_ROOM_ID_SIZE, error);
}

// Never in a shared room, where whoever sent the record would know the others' cards.
static bool read_given_game(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const char *text = NULL;
    uint64_t seed;
    if (kb_request_field(&call->request, "game"))
        return kb_refuse(error, "give only one of \"game\" and \"from\"");
    if (stored->mode == KB_MODE_SHARED)
        return kb_refuse(error, "a shared room cannot start \"from\" a record");
    return kb_request_text(&call->request, "from", &text, error) && kb_secure_seed(&seed, error) &&
           kb_record_read_complete(&stored->table.record, text, seed, error);
}

static bool read_room(kb_call *call, kb_stored_room *stored, kb_error *error) {
    const char *mode = kb_mode_words[KB_MODE_PRIVATE];
    KB_SET_TEXT(stored->owner, call->client->player);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        stored->seats[seat].level = KB_CASUAL;
    stored->given = kb_request_field(&call->request, "from") != NULL;
    return kb_request_text(&call->request, "mode", &mode, error) &&
           ((stored->mode = kb_find_word(kb_mode_words, mode)) >= 0 ||
            kb_refuse(error, "\"mode\" must be private, shared or watch")) &&
           (stored->given ? read_given_game : kb_read_room_game)(call, stored, error) &&
           kb_read_room_settings(call, stored, error) && read_id(call, stored->id, error);
}

static bool seat_creator(kb_call *call, kb_change *change, kb_error *error) {
    int seat = 1;
    if (change->next.mode == KB_MODE_WATCH)
        return kb_person_for(call, change->next.id, change->person, error);
    return kb_request_int(&call->request, "seat", 1, kb_stored_seat_count(&change->next), &seat,
                          error) &&
           kb_seat_newcomer(call, change, seat - 1, error) &&
           kb_name_seat(call, change, seat - 1, error);
}

static bool fill_room(kb_call *call, kb_change *change, kb_error *error) {
    kb_stored_room *next = &change->next;
    if (!seat_creator(call, change, error))
        return false;
    kb_reply_seat(call, next, change->person, change->token);
    if (next->given && !kb_round_begin(next, error))
        return false;
    return (next->mode == KB_MODE_SHARED || next->given || kb_round_deal(next, error)) &&
           kb_make_space_for_room(call, error);
}

static bool enter_made_room(kb_call *call, kb_error *error) {
    char person[KB_PERSON_SIZE];
    kb_person_of_player(call->room->stored.id, call->client, person);
    const kb_former *former = kb_stored_former(&call->room->stored, person);
    if (former && former->banned)
        return kb_deny(call, "removed", error, "the host has removed you from this room");
    kb_room_enter(call->room, call->client, person, "");
    kb_reply_seat(call, &call->room->stored, person, "");
    return true;
}

static bool create(kb_call *call, kb_error *error) {
    kb_stored_room stored = {.pace = DEFAULT_PACE,
                             .turn_seconds = DEFAULT_TURN_SECONDS,
                             .throw_seconds = KB_DEFAULT_THROW_SECONDS,
                             .changed = kb_hub_clock(call->hub)};
    if (call->room)
        return enter_made_room(call, error);
    if (!read_room(call, &stored, error)) {
        kb_stored_free(&stored);
        return false;
    }
    call->room = kb_room_add(call->hub, &stored, call->client->shares[KB_BY_ADDRESS]);
    if (!call->room)
        return kb_no_memory(error);
    if (kb_change_room(call, fill_room, error))
        return true;
    kb_room_remove(call->hub, call->room);
    return false;
}

const kb_action kb_create_actions[] = {
    {.kind = {"create",
              {"game", "level", "mode", "seat", "nickname", "pace", "turn_seconds", "throw_seconds",
               "listed", "key", "from"},
              NULL},
     .act = create,
     .extra_cost = KB_COSTLY,
     .find_room = find_made_room},
    {.act = NULL},
};
