// Frames: all that one seat, or a spectator, may know of a room. The cards come only through the
// `state` request, which works from that seat's view.
#include "server/hub/room.h"

#include "base/clock.h"
#include "games/registry.h"
#include <stdlib.h>

#define RECENT_MOVES 12 // of the history, in a frame

static const struct {
    const char *name;
    kb_objection *objection;
} permissions[] = {
    {"sit", kb_against_sit},   {"start", kb_against_start}, {"move", kb_against_move},
    {"undo", kb_against_undo}, {"hint", kb_against_hint},   {"again", kb_against_again},
};

static json_t *describe_permissions(kb_request *out, const kb_room *room, int seat) {
    json_t *can = json_object();
    for (int i = 0; i < KB_COUNT(permissions); i++)
        kb_reply_set(out, can, permissions[i].name,
                     json_boolean(!permissions[i].objection(room, seat)));
    kb_reply_set(out, can, "back", json_boolean(seat != KB_NOBODY && room->away[seat]));
    return can;
}

static json_t *describe_seats(kb_request *out, const kb_room *room, const double *totals) {
    const kb_saved *saved = &room->saved;
    json_t *seats = json_array();
    for (int i = 0; i < kb_saved_seats(saved); i++)
        kb_reply_append(out, seats,
                        json_pack("{ss? ss sb sb so}", "nickname",
                                  kb_saved_has_person(saved, i) ? saved->seats[i].nickname : NULL,
                                  "level", kb_level_words[saved->seats[i].level], "connected",
                                  kb_room_count(room, i) > 0, "away", room->away[i], "total",
                                  kb_json_figure(totals[i])));
    return seats;
}

static bool is_over(const kb_saved *saved) {
    return saved->deal && kb_saved_turn(saved) == KB_NOBODY;
}

static json_t *describe_room(kb_request *out, const kb_room *room, int seat) {
    const kb_saved *saved = &room->saved;
    double totals[KB_MAX_SEATS], left = kb_room_deadline(room) - kb_now();
    int games = kb_table_totals(&saved->table, totals);
    const char *phase = is_over(saved) ? "over" : saved->deal ? "playing" : "waiting";
    kb_text spec = {0};
    kb_write_game_spec(&saved->table.record.setup, &spec);
    return json_pack("{ss so ss si si ss si si si so si so sb so so}", "id", saved->id, "game",
                     kb_json_text(&spec), "mode", kb_mode_words[saved->mode], "pace", saved->pace,
                     "turn_seconds", saved->turn_seconds, "phase", phase, "version", saved->version,
                     "deal", saved->deal, "games", games, "seat", kb_json_seat(seat), "spectators",
                     kb_room_count(room, KB_NOBODY), "seconds_left",
                     kb_json_figure(isinf(left) ? NAN : round(fmax(left, 0) * 10) / 10), "stalled",
                     room->stalled, "can", describe_permissions(out, room, seat), "seats",
                     describe_seats(out, room, totals));
}

static json_t *describe_state(const kb_saved *saved, int seat, kb_lang lang) {
    if (!saved->deal)
        return json_null();
    json_t *fields = json_pack("{so si}", "seat", kb_json_seat(seat), "recent", RECENT_MOVES);
    // The request only reads the record, so it may borrow it.
    kb_request request = {.fields = fields, .record = saved->table.record, .reply = json_object()};
    bool ok = fields && kb_state_request.answer(&request, &(kb_error){.lang = lang}) &&
              !request.out_of_memory;
    json_decref(fields);
    if (ok)
        return request.reply;
    json_decref(request.reply);
    return NULL;
}

// The caller frees it. NULL if memory runs out.
static char *write_frame(const kb_room *room, int seat, kb_lang lang) {
    const kb_saved *saved = &room->saved;
    kb_request out = {.reply = json_pack("{ss}", "event", "room")};
    kb_reply_set(&out, out.reply, "room", describe_room(&out, room, seat));
    kb_reply_set(&out, out.reply, "state", describe_state(saved, seat, lang));
    if (is_over(saved))
        kb_reply_record(&out, &saved->table.record);
    else
        kb_reply_set(&out, out.reply, "record", json_null());
    char *text = out.out_of_memory ? NULL : kb_json_line(out.reply);
    json_decref(out.reply);
    return text;
}

void kb_room_show(const kb_room *room) {
    char *frames[KB_MAX_SEATS + 1][KB_CHINESE + 1] = {0}; // each is written once
    const kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        char **frame = &frames[client->seat + 1][client->lang];
        if (!*frame)
            *frame = write_frame(room, client->seat, client->lang);
        if (*frame)
            client->hub->settings.send(client->peer, *frame, strlen(*frame));
    }
    for (int i = 0; i < KB_COUNT(frames); i++)
        for (int j = 0; j < KB_COUNT(frames[i]); j++)
            free(frames[i][j]);
}
