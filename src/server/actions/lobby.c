// Finding a room, and inviting others to one: short codes, open tables, one's own rooms, QR codes.
#include "server/actions/actions.h"

#include "games/registry.h"
#include "server/hub/room.h"
#include "server/hub/shares.h"
#include <qrencode.h>
#include <stdlib.h>

#define MAX_LISTED 50
#define MAX_QR_BYTES 300

// As people type it: in any width, and with anything but letters between the digits.
static bool read_code(const char *typed, char *code, kb_error *error) {
    char *folded = kb_fold(typed, error);
    if (!folded)
        return false;
    int count = 0;
    for (const char *at = folded; *at && count < KB_CODE_SIZE; at++)
        if (*at >= '0' && *at <= '9')
            code[count++] = *at;
        else if (*at >= 'a' && *at <= 'z')
            count = KB_CODE_SIZE;
    free(folded);
    return count == KB_CODE_SIZE - 1 || kb_refuse(error, "a room's code has eight digits");
}

static bool find(kb_call *call, kb_error *error) {
    const char *typed = NULL;
    char code[KB_CODE_SIZE] = "";
    if (!kb_request_text(&call->request, "code", &typed, error) || !read_code(typed, code, error))
        return false;
    if (!kb_ration_left(call->client, KB_WRONG_CODE))
        return kb_deny(call, "busy", error, "too many wrong codes; wait a minute, or use the link");
    const kb_room *room = kb_room_find_by_code(call->hub, code);
    if (!room) {
        kb_ration_spend(call->client, KB_WRONG_CODE);
        return kb_deny(call, "no_room", error, "there is no such room; it may have expired");
    }
    kb_reply_set(&call->request, call->request.reply, "room", json_string(room->stored.id));
    return true;
}

static json_t *describe(const kb_stored_room *stored, int seat) {
    json_t *names = json_array(), *levels = json_array(), *totals = json_array();
    kb_text spec = {0};
    kb_write_game_spec(&stored->table.record.setup, &spec);
    for (int i = 0; i < kb_stored_seat_count(stored); i++) {
        json_array_append_new(levels, json_string(kb_level_words[kb_stored_level(stored, i)]));
        json_array_append_new(totals, kb_json_figure(stored->seats[i].total));
        json_array_append_new(names, kb_stored_has_person(stored, i)
                                         ? json_string(stored->seats[i].nickname)
                                         : json_null());
    }
    return json_pack("{ss so ss ss si so so so si si so so}", "room", stored->id, "game",
                     kb_json_text(&spec), "mode", kb_mode_words[stored->mode], "phase",
                     kb_stored_phase(stored), "turn_seconds", stored->turn_seconds, "nicknames",
                     names, "host", kb_json_seat(kb_stored_seat_of(stored, stored->host)), "seat",
                     kb_json_seat(seat), "deal", stored->deal, "games", stored->games, "levels",
                     levels, "totals", totals);
}

static int seat_of_player(const kb_stored_room *stored, const char *player) {
    for (int seat = 0; *player && seat < kb_stored_seat_count(stored); seat++)
        if (strcmp(stored->seats[seat].player, player) == 0)
            return seat;
    return KB_NOBODY;
}

static bool is_open_table(const kb_room *room) {
    const kb_stored_room *stored = &room->stored;
    if (!stored->listed || kb_stored_people(stored) == kb_stored_seat_count(stored))
        return false;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        if (kb_room_count(room, seat))
            return true;
    return false;
}

static void list(kb_call *call, bool own) {
    json_t *rooms = json_array();
    const kb_room *room;
    TAILQ_FOREACH_REVERSE(room, &call->hub->rooms, kb_rooms, link) {
        int seat = seat_of_player(&room->stored, call->client->player);
        if (own ? seat != KB_NOBODY : is_open_table(room))
            kb_reply_append(&call->request, rooms, describe(&room->stored, seat));
        if (json_array_size(rooms) == MAX_LISTED)
            break;
    }
    kb_reply_set(&call->request, call->request.reply, "rooms", rooms);
}

static bool open_tables(kb_call *call, kb_error *error) {
    (void)error;
    list(call, false);
    return true;
}

static bool own_rooms(kb_call *call, kb_error *error) {
    (void)error;
    list(call, true);
    return true;
}

static bool qr_code(kb_call *call, kb_error *error) {
    const char *text = NULL;
    if (!kb_request_text(&call->request, "text", &text, error))
        return false;
    if (!*text || strlen(text) > MAX_QR_BYTES)
        return kb_refuse(error, "\"text\" must have from 1 to %d bytes", MAX_QR_BYTES);
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (!code)
        return kb_no_memory(error);
    json_t *rows = json_array();
    size_t width = (size_t)code->width;
    for (size_t i = 0; i < width * width; i++)
        code->data[i] = '0' + (code->data[i] & 1);
    for (size_t y = 0; y < width; y++)
        kb_reply_append(&call->request, rows, json_stringn((char *)code->data + y * width, width));
    QRcode_free(code);
    kb_reply_set(&call->request, call->request.reply, "rows", rows);
    return true;
}

static bool ping(kb_call *call, kb_error *error) {
    (void)call;
    (void)error;
    return true;
}

const kb_action kb_lobby_actions[] = {
    {.kind = {"find", {"code"}, NULL}, .act = find},
    {.kind.name = "tables", .act = open_tables, .extra_cost = KB_COSTLY},
    {.kind.name = "rooms", .act = own_rooms, .needs = KB_NEEDS_PLAYER, .extra_cost = KB_COSTLY},
    {.kind = {"qr", {"text"}, NULL}, .act = qr_code, .extra_cost = KB_COSTLY},
    {.kind.name = "ping", .act = ping},
    {.act = NULL},
};
