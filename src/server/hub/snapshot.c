#include "server/hub/snapshot.h"

#include "base/clock.h"
#include "games/registry.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"
#include "server/hub/room_timers.h"
#include "server/quick_json.h"
#include "server/store/games.h"
#include <stdlib.h>

#define RECENT_MOVES 12 // of the history, in a snapshot

static const struct {
    const char *name;
    kb_permission_check *why_not;
} permissions[] = {
    {"sit", kb_why_not_sit},   {"start", kb_why_not_start},   {"move", kb_why_not_move},
    {"undo", kb_why_not_undo}, {"hint", kb_why_not_hint},     {"again", kb_why_not_again},
    {"say", kb_why_not_say},   {"host", kb_why_not_host},     {"arrange", kb_why_not_arrange},
    {"skip", kb_why_not_skip}, {"resign", kb_why_not_resign}, {"adjust", kb_why_not_adjust},
};

static json_t *describe_permissions(kb_request *out, const kb_room *room, int seat) {
    json_t *can = json_object();
    for (int i = 0; i < KB_COUNT(permissions); i++)
        kb_reply_set(out, can, permissions[i].name,
                     json_boolean(!permissions[i].why_not(room, seat)));
    bool away = seat != KB_NOBODY && room->stored.seats[seat].away;
    kb_reply_set(out, can, "back", json_boolean(away));
    kb_reply_set(out, can, "away", json_boolean(!away && !kb_why_not_play(room, seat)));
    return can;
}

static json_t *describe_seats(kb_request *out, const kb_room *room) {
    json_t *seats = json_array();
    for (int i = 0; i < kb_stored_seat_count(&room->stored); i++) {
        const kb_stored_seat *it = &room->stored.seats[i];
        kb_reply_append(
            out, seats,
            json_pack("{ss? ss? ss ss sb sb sb sb so so}", "person",
                      it->person[0] ? it->person : NULL, "nickname",
                      it->person[0] ? it->nickname : NULL, "level",
                      kb_level_words[kb_stored_level(&room->stored, i)], "next_level",
                      kb_level_words[it->level], "skips",
                      kb_stored_is_playing(&room->stored) && room->stored.lineup[i].skips,
                      "connected", kb_room_count(room, i) > 0, "away", it->away, "ready", it->ready,
                      "total", kb_json_figure(it->total), "played",
                      kb_json_seat(kb_stored_played_by(&room->stored, it->person))));
    }
    return seats;
}

static bool is_first_of_person(const kb_room *room, const kb_client *client) {
    const kb_client *first = LIST_FIRST(&room->clients);
    while (strcmp(first->person, client->person) != 0)
        first = LIST_NEXT(first, in_room);
    return first == client;
}

static json_t *describe_watchers(kb_request *out, const kb_room *room) {
    json_t *watchers = json_array();
    const kb_client *it;
    LIST_FOREACH(it, &room->clients, in_room) {
        if (it->seat == KB_NOBODY && is_first_of_person(room, it))
            kb_reply_append(out, watchers,
                            json_pack("{ss ss}", "person", it->person, "nickname", it->shown));
    }
    return watchers;
}

// What the fields are to one reader.
typedef struct {
    int seat;   // where they sit
    int played; // whose cards they were dealt
    kb_lang lang;
} reader;

static reader reader_of(const kb_client *client) {
    const kb_stored_room *stored = &client->room->stored;
    // Whoever has lost a seat watches the rest of that game like anyone else.
    int played =
        kb_stored_is_playing(stored) ? client->seat : kb_stored_played_by(stored, client->person);
    return (reader){client->seat, played, client->lang};
}

static void describe_game(kb_request *out, json_t *to, const kb_stored_room *stored, reader by) {
    bool over = kb_stored_is_over(stored);
    kb_reply_set(out, to, "phase", json_string(kb_stored_phase(stored)));
    kb_reply_set(out, to, "played", kb_json_seat(by.played));
    kb_reply_set(out, to, "moved",
                 json_integer(by.played == KB_NOBODY ? 0 : stored->lineup[by.played].moved));
    kb_reply_set(out, to, "rated", json_boolean(stored->dealt && kb_stored_is_rated(stored)));
    kb_reply_set(out, to, "redealt", json_boolean(stored->redealt));
    kb_reply_set(out, to, "skipping", json_boolean(kb_stored_is_skipping(stored)));
    kb_reply_set(out, to, "lineup", over ? kb_games_lineup(stored) : json_null());
    kb_reply_set(out, to, "stand_in", over ? kb_stored_stand_ins(stored) : json_null());
}

static json_t *seconds_until(double time) {
    return kb_json_figure(isinf(time) ? NAN : round(fmax(time - kb_now(), 0) * 10) / 10);
}

static json_t *describe_room(kb_request *out, const kb_room *room, reader by) {
    const kb_stored_room *stored = &room->stored;
    kb_text spec = {0};
    kb_write_game_spec(&stored->table.record.setup, &spec);
    json_t *it = json_pack("{ss ss? so ss si si si sb si si si}", "id", stored->id, "code",
                           stored->code[0] ? stored->code : NULL, "game", kb_json_text(&spec),
                           "mode", kb_mode_words[stored->mode], "pace", stored->pace,
                           "turn_seconds", stored->turn_seconds, "throw_seconds",
                           stored->throw_seconds, "listed", stored->listed, "version",
                           stored->version, "deal", stored->deal, "games", stored->games);
    describe_game(out, it, stored, by);
    kb_reply_set(out, it, "seat", kb_json_seat(by.seat));
    kb_reply_set(out, it, "host", kb_json_seat(kb_stored_seat_of(stored, stored->host)));
    kb_reply_set(out, it, "full",
                 json_boolean(kb_stored_people(stored) == kb_stored_seat_count(stored)));
    kb_reply_set(out, it, "spectators", json_integer(kb_room_count(room, KB_NOBODY)));
    kb_reply_set(out, it, "watchers", describe_watchers(out, room));
    kb_reply_set(out, it, "seconds_left", seconds_until(kb_room_deadline(room)));
    kb_reply_set(out, it, "countdown", seconds_until(kb_room_countdown(room)));
    kb_reply_set(out, it, "stalled", json_boolean(room->stalled));
    kb_reply_set(out, it, "can", describe_permissions(out, room, by.seat));
    kb_reply_set(out, it, "seats", describe_seats(out, room));
    return it;
}

static json_t *describe_state(const kb_stored_room *stored, int seat, kb_lang lang) {
    if (!stored->dealt)
        return json_null();
    json_t *fields =
        json_pack("{so si so ss}", "seat", kb_json_seat(seat), "recent", RECENT_MOVES, "resigned",
                  kb_json_seat(stored->resigned - 1), "suit_key", stored->suit_key);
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
static char *write_snapshot(const kb_room *room, reader by) {
    const kb_stored_room *stored = &room->stored;
    kb_quick_json_begin();
    kb_request out = {.reply = json_pack("{ss}", "event", "room")};
    kb_reply_set(&out, out.reply, "room", describe_room(&out, room, by));
    kb_reply_set(&out, out.reply, "state", describe_state(stored, by.played, by.lang));
    if (kb_stored_is_over(stored))
        kb_reply_record(&out, &stored->table.record);
    else
        kb_reply_set(&out, out.reply, "record", json_null());
    char *text = out.out_of_memory ? NULL : kb_quick_json_line(out.reply);
    json_decref(out.reply);
    kb_quick_json_end();
    return text;
}

static void send_to_clients(const kb_room *room) {
    enum { SEATS = KB_MAX_SEATS + 1, LANGUAGES = KB_CHINESE + 1 };
    char *snapshots[SEATS * SEATS * LANGUAGES] = {0}; // each is written once
    const kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        reader by = reader_of(client);
        char **snapshot = &snapshots[((by.seat + 1) * SEATS + by.played + 1) * LANGUAGES + by.lang];
        if (!*snapshot)
            *snapshot = write_snapshot(room, by);
        if (*snapshot)
            client->hub->settings.send(client->peer, *snapshot, strlen(*snapshot));
    }
    for (int i = 0; i < KB_COUNT(snapshots); i++)
        free(snapshots[i]);
}

void kb_send_snapshots(kb_hub *hub) {
    for (kb_room *room; (room = LIST_FIRST(&hub->to_show));) {
        LIST_REMOVE(room, in_to_show);
        room->needs_snapshot = false;
        send_to_clients(room);
    }
}
