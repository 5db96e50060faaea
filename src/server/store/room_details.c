#include "server/store/room_details.h"

#include "server/quick_json.h"

// A member of a struct. Those that are zero or empty are left out, as each move writes them all.
typedef struct {
    const char *name; // NULL ends a table
    enum { INT, REAL, TEXT, WORD } kind;
    size_t offset, size;
    const char *const *words;
} field;

#define FIELD(type, name, kind, words)                                                             \
    { #name, kind, offsetof(type, name), sizeof(((type *)0)->name), words }
#define ROOM(name, kind) FIELD(kb_stored_room, name, kind, NULL)
#define SEAT(name, kind) FIELD(kb_stored_seat, name, kind, NULL)
#define PARTICIPANT(name, kind) FIELD(kb_participant, name, kind, NULL)
#define FORMER(name, kind) FIELD(kb_former, name, kind, NULL)

static const field room_fields[] = {
    FIELD(kb_stored_room, mode, WORD, kb_mode_words),
    ROOM(code, TEXT),
    ROOM(owner, TEXT),
    ROOM(host, TEXT),
    ROOM(suit_key, TEXT),
    ROOM(pace, INT),
    ROOM(turn_seconds, INT),
    ROOM(throw_seconds, INT),
    ROOM(listed, INT),
    ROOM(version, INT),
    ROOM(undone, INT),
    ROOM(deal, INT),
    ROOM(games, INT),
    ROOM(dealt, INT),
    ROOM(dealt_to, INT),
    ROOM(redealt, INT),
    ROOM(helped, INT),
    ROOM(given, INT),
    ROOM(resigned, INT),
    ROOM(begun, INT),
    {0},
};
static const field seat_fields[] = {
    FIELD(kb_stored_seat, level, WORD, kb_level_words),
    SEAT(person, TEXT),
    SEAT(player, TEXT),
    SEAT(token_hash, TEXT),
    SEAT(nickname, TEXT),
    SEAT(total, REAL),
    SEAT(ready, INT),
    SEAT(away, INT),
    {0},
};
static const field participant_fields[] = {
    FIELD(kb_participant, level, WORD, kb_level_words),
    PARTICIPANT(person, TEXT),
    PARTICIPANT(player, TEXT),
    PARTICIPANT(nickname, TEXT),
    PARTICIPANT(own_moves, INT),
    PARTICIPANT(bot_moves, INT),
    PARTICIPANT(moved, INT),
    PARTICIPANT(left, INT),
    PARTICIPANT(walked_out, INT),
    PARTICIPANT(removed, INT),
    PARTICIPANT(removed_other, INT),
    PARTICIPANT(skips, INT),
    PARTICIPANT(rated, INT),
    PARTICIPANT(before, REAL),
    PARTICIPANT(after, REAL),
    {0},
};
static const field former_fields[] = {
    FORMER(person, TEXT),
    FORMER(total, REAL),
    FORMER(banned, INT),
    {0},
};

static int write_field(json_t *object, const field *it, const void *value) {
    const int *number = value;
    const double *real = value;
    const char *text = value;
    switch (it->kind) {
    case INT:
        return *number ? json_object_set_new(object, it->name, json_integer(*number)) : 0;
    case REAL:
        return *real != 0 ? json_object_set_new(object, it->name, json_real(*real)) : 0;
    case TEXT:
        return *text ? json_object_set_new(object, it->name, json_string(text)) : 0;
    default:
        return json_object_set_new(object, it->name, json_string(it->words[*number]));
    }
}

static json_t *write_struct(const field *fields, const void *from, int *failed) {
    json_t *object = json_object();
    for (const field *it = fields; it->name; it++)
        *failed |= write_field(object, it, (const char *)from + it->offset);
    return object;
}

char *kb_details_write(const kb_stored_room *stored) {
    int failed = 0;
    json_t *details = write_struct(room_fields, stored, &failed);
    json_t *seats = json_array(), *lineup = json_array(), *former = json_array();
    for (int i = 0; i < kb_stored_seat_count(stored); i++) {
        json_t *seat = write_struct(seat_fields, &stored->seats[i], &failed);
        json_t *participant = write_struct(participant_fields, &stored->lineup[i], &failed);
        failed |= json_array_append_new(seats, seat) | json_array_append_new(lineup, participant);
    }
    for (int i = 0; i < KB_MAX_FORMER && stored->former[i].person[0]; i++) {
        json_t *person = write_struct(former_fields, &stored->former[i], &failed);
        failed |= json_array_append_new(former, person);
    }
    failed |= json_object_set_new(details, "seats", seats);
    failed |= json_object_set_new(details, "lineup", lineup);
    failed |= json_object_set_new(details, "former", former);
    failed |= json_object_set_new(details, "stand_in", kb_stored_stand_ins(stored));
    char *text = failed ? NULL : kb_quick_json_line(details);
    json_decref(details);
    return text;
}

static bool read_field(const json_t *value, const field *it, void *to) {
    switch (it->kind) {
    case INT:
        *(int *)to = (int)json_integer_value(value);
        return !value || json_is_integer(value);
    case REAL:
        *(double *)to = json_number_value(value);
        return !value || json_is_number(value);
    case TEXT:
        return !value || (json_is_string(value) &&
                          snprintf(to, it->size, "%s", json_string_value(value)) < (int)it->size);
    default:
        return (*(int *)to = kb_find_word(it->words, json_string_value(value))) >= 0;
    }
}

static bool read_struct(const field *fields, const json_t *object, void *to) {
    for (const field *it = fields; it->name; it++)
        if (!read_field(json_object_get(object, it->name), it, (char *)to + it->offset))
            return false;
    return true;
}

// Version 1 knew only tokens, and its totals left out the game on the table.
static void upgrade_from_1(kb_stored_room *stored) {
    for (int i = kb_stored_seat_count(stored) - 1; i >= 0; i--) {
        kb_stored_seat *seat = &stored->seats[i];
        memcpy(seat->person, seat->token_hash, KB_PERSON_SIZE - 1);
        if (seat->person[0])
            memcpy(stored->host, seat->person, KB_PERSON_SIZE);
    }
    stored->dealt = stored->deal > 0;
    stored->begun = stored->dealt && stored->mode != KB_MODE_WATCH;
    stored->helped = true; // it kept no note of hints
    kb_stored_line_up(stored);
    if (kb_stored_is_over(stored))
        kb_stored_count_game(stored);
}

static bool read_details(kb_stored_room *stored, const json_t *details) {
    const json_t *seats = json_object_get(details, "seats"),
                 *lineup = json_object_get(details, "lineup"),
                 *former = json_object_get(details, "former"),
                 *plies = json_object_get(details, "stand_in");
    bool ok = read_struct(room_fields, details, stored);
    for (size_t i = 0; ok && i < (size_t)kb_stored_seat_count(stored); i++)
        ok = read_struct(seat_fields, json_array_get(seats, i), &stored->seats[i]) &&
             (!lineup ||
              read_struct(participant_fields, json_array_get(lineup, i), &stored->lineup[i]));
    if (!stored->throw_seconds)
        stored->throw_seconds = KB_DEFAULT_THROW_SECONDS;
    // For the seats that other rules may add.
    for (int i = kb_stored_seat_count(stored); i < KB_MAX_SEATS; i++)
        stored->seats[i].level = stored->seats[0].level;
    for (size_t i = 0; ok && i < json_array_size(former) && i < KB_MAX_FORMER; i++)
        ok = read_struct(former_fields, json_array_get(former, i), &stored->former[i]);
    for (size_t i = 0; i < json_array_size(plies); i++)
        kb_stored_mark(stored, (int)json_integer_value(json_array_get(plies, i)) - 1, true);
    ok = ok && stored->resigned >= 0 && stored->resigned <= kb_stored_seat_count(stored);
    if (ok && !lineup)
        upgrade_from_1(stored);
    return ok;
}

bool kb_details_read(kb_stored_room *stored, const char *details, const char *record,
                     kb_error *error) {
    if (!kb_record_read(&stored->table.record, record, error))
        return false;
    json_t *parsed = json_loads(details, 0, NULL);
    bool ok = read_details(stored, parsed);
    json_decref(parsed);
    if (!ok)
        return kb_fail(error, "its details are damaged");
    return stored->suit_key[0] || kb_stored_draw_suits(stored, error); // 0.1.0 kept none
}
