// The messages that open a room, enter and leave it, and take its seats.
#include "server/hub/actions.h"

#include "games/registry.h"
#include "interface/practice.h"
#include "server/hub/change.h"
#include "server/hub/levels.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"
#include <stdio.h>
#include <utf8proc.h>

#define DEFAULT_PACE 800 // ms
#define DEFAULT_TURN_SECONDS 60
#define MAX_SPECTATORS 50
#define MAX_SEAT_CONNECTIONS 8
#define CREATE_COST 9 // `create` counts as so many extra messages against the rate limit

static bool read_levels(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const json_t *level = kb_request_field(&call->request, "level");
    int seats = kb_stored_seat_count(stored);
    if (json_is_array(level) && json_array_size(level) != (size_t)seats)
        return kb_refuse(error, "a list in \"level\" must have all %d seats", seats);
    for (int i = 0; i < seats; i++) {
        stored->seats[i].level = KB_CASUAL;
        if (!kb_read_level(json_is_array(level) ? json_array_get(level, (size_t)i) : level,
                           &stored->seats[i].level, error))
            return false;
    }
    return true;
}

// Line breaks and changes of writing direction would disturb the text around a nickname.
static bool is_layout_control(utf8proc_int32_t code) {
    const utf8proc_property_t *it = utf8proc_get_property(code);
    return it->category == UTF8PROC_CATEGORY_CC || it->category == UTF8PROC_CATEGORY_ZL ||
           it->category == UTF8PROC_CATEGORY_ZP || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// Leaves `nickname` alone if the message has none.
static bool read_nickname(const kb_call *call, char *nickname, kb_error *error) {
    const char *typed = nickname;
    if (!kb_request_text(&call->request, "nickname", &typed, error))
        return false;
    kb_text copy = {0};
    kb_text_add(&copy, "%s", typed);
    const char *name = copy.chars ? kb_trim(copy.chars) : "";
    int count = 0;
    bool plain = true;
    utf8proc_int32_t code;
    for (const char *at = name; *at; count++) { // jansson has checked that it is UTF-8
        at += utf8proc_iterate((const uint8_t *)at, -1, &code);
        plain = plain && !is_layout_control(code);
    }
    bool ok = plain && count <= KB_MAX_NICKNAME;
    if (ok)
        snprintf(nickname, KB_NICKNAME_SIZE, "%s", name);
    kb_text_free(&copy);
    return ok ||
           kb_refuse(error, "a nickname is one line of at most %d characters", KB_MAX_NICKNAME);
}

// Gives the caller the seat that the message names, or else `seat`, with a new token.
static bool take_seat(kb_call *call, kb_change *change, int seat, const char *nickname,
                      kb_error *error) {
    kb_request *request = &call->request;
    kb_stored_room *next = &change->next;
    char token[KB_TOKEN_SIZE];
    int typed = seat + 1;
    if (!kb_request_int(request, "seat", 1, kb_stored_seat_count(next), &typed, error))
        return false;
    if (kb_stored_has_person(next, typed - 1))
        return kb_deny(call, "seat_taken", error, "this seat is taken");
    kb_stored_seat *taken = &next->seats[change->seat = typed - 1];
    snprintf(taken->nickname, sizeof taken->nickname, "%s", nickname);
    if (!read_nickname(call, taken->nickname, error) || !kb_secure_hex(token, sizeof token, error))
        return false;
    kb_hash_token(token, taken->token_hash);
    change->enters = true;
    kb_reply_set(request, request->reply, "seat", json_integer(typed));
    kb_reply_set(request, request->reply, "token", json_string(token));
    return true;
}

static void free_seat(kb_stored_room *stored, int seat) {
    stored->seats[seat] = (kb_stored_seat){.level = stored->seats[seat].level};
}

static bool read_room(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const kb_request *request = &call->request;
    const char *spec = NULL, *mode = kb_mode_words[KB_MODE_PRIVATE];
    kb_setup setup;
    // Dealing now refuses at once a game that cannot be dealt.
    return kb_request_text(request, "game", &spec, error) &&
           kb_setup_from_spec(spec, &setup, error) &&
           kb_secure_deal(&stored->table.record, &setup, error) &&
           read_levels(call, stored, error) && kb_request_text(request, "mode", &mode, error) &&
           ((stored->mode = kb_find_word(kb_mode_words, mode)) >= 0 ||
            kb_refuse(error, "\"mode\" must be private, shared or watch")) &&
           kb_request_int(request, "pace", 0, KB_MAX_PACE, &stored->pace, error) &&
           kb_request_int(request, "turn_seconds", 1, KB_MAX_TURN_SECONDS, &stored->turn_seconds,
                          error) &&
           kb_secure_hex(stored->id, sizeof stored->id, error);
}

static bool fill_new_room(kb_call *call, kb_change *change, kb_error *error) {
    kb_request *request = &call->request;
    kb_stored_room *next = &change->next;
    kb_reply_set(request, request->reply, "room", json_string(next->id));
    kb_reply_set(request, request->reply, "seat", json_null());
    kb_reply_set(request, request->reply, "token", json_null());
    change->enters = true;
    change->seat = KB_NOBODY;
    return (next->mode == KB_MODE_WATCH || take_seat(call, change, 0, "", error)) &&
           (next->mode == KB_MODE_SHARED || kb_stored_deal(next, error));
}

static bool create(kb_call *call, kb_error *error) {
    kb_stored_room stored = {.pace = DEFAULT_PACE, .turn_seconds = DEFAULT_TURN_SECONDS};
    if (call->hub->room_count >= call->hub->settings.limits.rooms)
        return kb_deny(call, "busy", error, "the server has no space for another room; try later");
    if (!read_room(call, &stored, error)) {
        kb_stored_free(&stored);
        return false;
    }
    kb_room *room = kb_room_add(call->hub, &stored);
    if (!room)
        return kb_no_memory(error);
    kb_change *change = kb_change_begin(room, error);
    if (!change || !kb_change_commit_if(call, change, fill_new_room(call, change, error))) {
        kb_room_remove(call->hub, room);
        return false;
    }
    call->client->credit -= CREATE_COST;
    return true;
}

// Hashes are compared, so the time that it takes tells nothing of a token.
static int seat_of(const kb_stored_room *stored, const char *token) {
    char hash[KB_HASH_SIZE];
    kb_hash_token(token, hash);
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        if (strcmp(hash, stored->seats[seat].token_hash) == 0)
            return seat;
    return KB_NOBODY;
}

static bool join(kb_call *call, kb_error *error) {
    kb_request *request = &call->request;
    kb_room *room = call->room;
    const char *id = NULL, *token = "";
    if (!kb_request_text(request, "room", &id, error) ||
        !kb_request_text(request, "token", &token, error))
        return false;
    if (!room)
        return kb_deny(call, "no_room", error, "there is no such room; it may have expired");
    int seat = seat_of(&room->stored, token);
    if (*token && seat == KB_NOBODY)
        return kb_deny(call, "bad_token", error, "this seat is no longer yours");
    bool there = call->client->room == room && call->client->seat == seat;
    if (!there && kb_room_count(room, seat) >= (*token ? MAX_SEAT_CONNECTIONS : MAX_SPECTATORS))
        return kb_deny(call, "busy", error, "the room is full");
    kb_room_enter(room, call->client, seat);
    kb_reply_set(request, request->reply, "room", json_string(id));
    kb_reply_set(request, request->reply, "seat", kb_json_seat(seat));
    return true;
}

static bool sit(kb_call *call, kb_error *error) {
    const kb_stored_room *stored = &call->room->stored;
    int own = call->client->seat, seat = own;
    if (!kb_check_permission(call, kb_why_not_sit, error)) {
        // If someone with a seat would be allowed, the only reason is that the room is full.
        call->code = kb_why_not_sit(call->room, 0) ? call->code : "seat_taken";
        return false;
    }
    kb_change *change = kb_change_begin(call->room, error);
    if (!change)
        return false;
    if (own != KB_NOBODY)
        free_seat(&change->next, own);
    else
        for (seat = 0; kb_stored_has_person(stored, seat);)
            seat++;
    const char *nickname = own == KB_NOBODY ? "" : stored->seats[own].nickname;
    return kb_change_commit_if(call, change, take_seat(call, change, seat, nickname, error));
}

static bool back(kb_call *call, kb_error *error) {
    (void)error;
    kb_room_enter(call->room, call->client, call->client->seat);
    return true;
}

static bool leave(kb_call *call, kb_error *error) {
    kb_client *client = call->client;
    bool forget = false;
    if (!kb_request_flag(&call->request, "forget", &forget, error))
        return false;
    bool watch = call->room && call->room->stored.mode == KB_MODE_WATCH;
    // A room of bots belongs to nobody, so the last to leave may delete it.
    if (!forget || !call->room ||
        (watch ? kb_room_count(call->room, KB_NOBODY) > 1 : client->seat == KB_NOBODY)) {
        kb_room_exit(client);
        return true;
    }
    kb_change *change = kb_change_begin(call->room, error);
    if (!change)
        return false;
    change->leaves = true;
    change->deletes = change->next.mode != KB_MODE_SHARED;
    if (!watch)
        free_seat(&change->next, client->seat);
    return kb_change_commit_if(call, change, true);
}

const kb_action kb_create_action = {
    {"create", {"game", "level", "mode", "seat", "nickname", "pace", "turn_seconds"}, NULL},
    create,
    false};
const kb_action kb_join_action = {{"join", {"room", "token"}, NULL}, join, false};
const kb_action kb_sit_action = {{"sit", {"seat", "nickname"}, NULL}, sit, true};
const kb_action kb_back_action = {{"back", {NULL}, NULL}, back, true};
const kb_action kb_leave_action = {{"leave", {"forget"}, NULL}, leave, false};
