#include "server/store/stored_room.h"

#include <jansson.h>
#include <stdio.h>

const char *const kb_mode_words[] = {"private", "shared", "watch", NULL};
const char *const kb_level_words[] = {"novice", "casual", "strong", "expert", NULL};

int kb_find_word(const char *const *words, const char *word) {
    for (int i = 0; word && words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

bool kb_stored_copy(kb_stored_room *copy, const kb_stored_room *stored, kb_error *error) {
    const kb_record *record = &stored->table.record;
    *copy = *stored;
    return kb_record_copy(&copy->table.record, record, record->count, error);
}

void kb_stored_free(kb_stored_room *stored) {
    kb_table_free(&stored->table);
}

int kb_stored_people(const kb_stored_room *stored) {
    int people = 0;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        people += kb_stored_has_person(stored, seat);
    return people;
}

bool kb_stored_deal(kb_stored_room *stored, kb_error *error) {
    kb_table *table = &stored->table;
    kb_record next;
    if (!kb_secure_deal(&next, &table->record.setup, error))
        return false;
    table->games = kb_table_totals(table, table->totals);
    kb_record_free(&table->record);
    table->record = next;
    stored->dealt_to = kb_stored_people(stored);
    stored->deal++;
    stored->version++;
    return true;
}

// For both json_pack and json_unpack.
#define ROOM_FORM "{ss si si si si si si so}"

char *kb_stored_details(const kb_stored_room *stored) {
    json_t *seats = json_array();
    bool whole = true;
    for (int i = 0; whole && i < kb_stored_seat_count(stored); i++) {
        const kb_stored_seat *seat = &stored->seats[i];
        whole = json_array_append_new(seats, json_pack("{ss ss ss sf}", "token_hash",
                                                       seat->token_hash, "nickname", seat->nickname,
                                                       "level", kb_level_words[seat->level],
                                                       "total", stored->table.totals[i])) == 0;
    }
    json_t *details = json_pack(ROOM_FORM, "mode", kb_mode_words[stored->mode], "pace",
                                stored->pace, "turn_seconds", stored->turn_seconds, "version",
                                stored->version, "deal", stored->deal, "dealt_to", stored->dealt_to,
                                "games", stored->table.games, "seats", seats);
    char *text = whole ? json_dumps(details, JSON_COMPACT) : NULL;
    json_decref(details);
    return text;
}

static bool read_seat(kb_stored_seat *seat, double *total, json_t *object) {
    const char *hash, *nickname, *level;
    return json_unpack(object, "{ss ss ss sF}", "token_hash", &hash, "nickname", &nickname, "level",
                       &level, "total", total) == 0 &&
           snprintf(seat->token_hash, KB_HASH_SIZE, "%s", hash) < KB_HASH_SIZE &&
           snprintf(seat->nickname, KB_NICKNAME_SIZE, "%s", nickname) < KB_NICKNAME_SIZE &&
           (seat->level = kb_find_word(kb_level_words, level)) >= 0;
}

static bool read_details(kb_stored_room *stored, json_t *details) {
    const char *mode;
    json_t *seats;
    bool ok = json_unpack(details, ROOM_FORM, "mode", &mode, "pace", &stored->pace, "turn_seconds",
                          &stored->turn_seconds, "version", &stored->version, "deal", &stored->deal,
                          "dealt_to", &stored->dealt_to, "games", &stored->table.games, "seats",
                          &seats) == 0 &&
              (stored->mode = kb_find_word(kb_mode_words, mode)) >= 0;
    for (int i = 0; ok && i < kb_stored_seat_count(stored); i++)
        ok = read_seat(&stored->seats[i], &stored->table.totals[i],
                       json_array_get(seats, (size_t)i));
    return ok;
}

bool kb_stored_read(kb_stored_room *stored, const char *details, const char *record,
                    kb_error *error) {
    if (!kb_record_read(&stored->table.record, record, error))
        return false;
    json_t *parsed = json_loads(details, 0, NULL);
    bool ok = read_details(stored, parsed);
    json_decref(parsed);
    return ok || kb_fail(error, "its details are damaged");
}
