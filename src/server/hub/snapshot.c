#include "server/hub/snapshot.h"

#include "base/clock.h"
#include "games/registry.h"
#include "requests/requests.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"
#include <stdlib.h>

#define RECENT_MOVES 12 // of the history, in a snapshot

static const struct {
    const char *name;
    kb_permission_check *why_not;
} permissions[] = {
    {"sit", kb_why_not_sit},   {"start", kb_why_not_start}, {"move", kb_why_not_move},
    {"undo", kb_why_not_undo}, {"hint", kb_why_not_hint},   {"again", kb_why_not_again},
};

static json_t *describe_permissions(kb_request *out, const kb_room *room, int seat) {
    json_t *can = json_object();
    for (int i = 0; i < KB_COUNT(permissions); i++)
        kb_reply_set(out, can, permissions[i].name,
                     json_boolean(!permissions[i].why_not(room, seat)));
    kb_reply_set(out, can, "back", json_boolean(seat != KB_NOBODY && room->away[seat]));
    return can;
}

static json_t *describe_seats(kb_request *out, const kb_room *room, const double *totals) {
    const kb_stored_room *stored = &room->stored;
    json_t *seats = json_array();
    for (int i = 0; i < kb_stored_seat_count(stored); i++)
        kb_reply_append(
            out, seats,
            json_pack("{ss? ss sb sb so}", "nickname",
                      kb_stored_has_person(stored, i) ? stored->seats[i].nickname : NULL, "level",
                      kb_level_words[stored->seats[i].level], "connected",
                      kb_room_count(room, i) > 0, "away", room->away[i], "total",
                      kb_json_figure(totals[i])));
    return seats;
}

static bool is_over(const kb_stored_room *stored) {
    return stored->deal && kb_stored_turn(stored) == KB_NOBODY;
}

static json_t *describe_room(kb_request *out, const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    double totals[KB_MAX_SEATS], left = kb_room_deadline(room) - kb_now();
    int games = kb_table_totals(&stored->table, totals);
    const char *phase = is_over(stored) ? "over" : stored->deal ? "playing" : "waiting";
    kb_text spec = {0};
    kb_write_game_spec(&stored->table.record.setup, &spec);
    return json_pack("{ss so ss si si ss si si si so si so sb so so}", "id", stored->id, "game",
                     kb_json_text(&spec), "mode", kb_mode_words[stored->mode], "pace", stored->pace,
                     "turn_seconds", stored->turn_seconds, "phase", phase, "version",
                     stored->version, "deal", stored->deal, "games", games, "seat",
                     kb_json_seat(seat), "spectators", kb_room_count(room, KB_NOBODY),
                     "seconds_left",
                     kb_json_figure(isinf(left) ? NAN : round(fmax(left, 0) * 10) / 10), "stalled",
                     room->stalled, "can", describe_permissions(out, room, seat), "seats",
                     describe_seats(out, room, totals));
}

static json_t *describe_state(const kb_stored_room *stored, int seat, kb_lang lang) {
    if (!stored->deal)
        return json_null();
    json_t *fields = json_pack("{so si}", "seat", kb_json_seat(seat), "recent", RECENT_MOVES);
    // The request only reads the record, so it may borrow it.
    kb_request request = {.fields = fields, .record = stored->table.record, .reply = json_object()};
    bool ok = fields && kb_state_request.answer(&request, &(kb_error){.lang = lang}) &&
              !request.out_of_memory;
    json_decref(fields);
    if (ok)
        return request.reply;
    json_decref(request.reply);
    return NULL;
}

// The caller frees it. NULL if memory runs out.
static char *write_snapshot(const kb_room *room, int seat, kb_lang lang) {
    const kb_stored_room *stored = &room->stored;
    kb_request out = {.reply = json_pack("{ss}", "event", "room")};
    kb_reply_set(&out, out.reply, "room", describe_room(&out, room, seat));
    kb_reply_set(&out, out.reply, "state", describe_state(stored, seat, lang));
    if (is_over(stored))
        kb_reply_record(&out, &stored->table.record);
    else
        kb_reply_set(&out, out.reply, "record", json_null());
    char *text = out.out_of_memory ? NULL : kb_json_line(out.reply);
    json_decref(out.reply);
    return text;
}

static void send_to_clients(const kb_room *room) {
    char *snapshots[KB_MAX_SEATS + 1][KB_CHINESE + 1] = {0}; // each is written once
    const kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        char **snapshot = &snapshots[client->seat + 1][client->lang];
        if (!*snapshot)
            *snapshot = write_snapshot(room, client->seat, client->lang);
        if (*snapshot)
            client->hub->settings.send(client->peer, *snapshot, strlen(*snapshot));
    }
    for (int i = 0; i < KB_COUNT(snapshots); i++)
        for (int j = 0; j < KB_COUNT(snapshots[i]); j++)
            free(snapshots[i][j]);
}

void kb_send_snapshots(kb_hub *hub) {
    for (kb_room *room; (room = LIST_FIRST(&hub->to_show));) {
        LIST_REMOVE(room, in_to_show);
        room->needs_snapshot = false;
        send_to_clients(room);
    }
}
