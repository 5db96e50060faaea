#include "server/store/saved.h"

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

bool kb_saved_copy(kb_saved *copy, const kb_saved *saved, kb_error *error) {
    const kb_record *record = &saved->table.record;
    *copy = *saved;
    return kb_record_copy(&copy->table.record, record, record->count, error);
}

void kb_saved_free(kb_saved *saved) {
    kb_table_free(&saved->table);
}

int kb_saved_people(const kb_saved *saved) {
    int people = 0;
    for (int seat = 0; seat < kb_saved_seats(saved); seat++)
        people += kb_saved_has_person(saved, seat);
    return people;
}

bool kb_saved_deal(kb_saved *saved, kb_error *error) {
    kb_table *table = &saved->table;
    kb_record next;
    if (!kb_secret_deal(&next, &table->record.setup, error))
        return false;
    table->games = kb_table_totals(table, table->totals);
    kb_record_free(&table->record);
    table->record = next;
    saved->dealt_to = kb_saved_people(saved);
    saved->deal++;
    saved->version++;
    return true;
}

// For both json_pack and json_unpack.
#define ROOM_FORM "{ss si si si si si si so}"

char *kb_saved_details(const kb_saved *saved) {
    json_t *seats = json_array();
    bool whole = true;
    for (int i = 0; whole && i < kb_saved_seats(saved); i++) {
        const kb_saved_seat *seat = &saved->seats[i];
        whole = json_array_append_new(seats, json_pack("{ss ss ss sf}", "token_hash",
                                                       seat->token_hash, "nickname", seat->nickname,
                                                       "level", kb_level_words[seat->level],
                                                       "total", saved->table.totals[i])) == 0;
    }
    json_t *details = json_pack(ROOM_FORM, "mode", kb_mode_words[saved->mode], "pace", saved->pace,
                                "turn_seconds", saved->turn_seconds, "version", saved->version,
                                "deal", saved->deal, "dealt_to", saved->dealt_to, "games",
                                saved->table.games, "seats", seats);
    char *text = whole ? json_dumps(details, JSON_COMPACT) : NULL;
    json_decref(details);
    return text;
}

static bool read_seat(kb_saved_seat *seat, double *total, json_t *stored) {
    const char *hash, *nickname, *level;
    return json_unpack(stored, "{ss ss ss sF}", "token_hash", &hash, "nickname", &nickname, "level",
                       &level, "total", total) == 0 &&
           snprintf(seat->token_hash, KB_HASH_SIZE, "%s", hash) < KB_HASH_SIZE &&
           snprintf(seat->nickname, KB_NICKNAME_SIZE, "%s", nickname) < KB_NICKNAME_SIZE &&
           (seat->level = kb_find_word(kb_level_words, level)) >= 0;
}

static bool read_details(kb_saved *saved, json_t *details) {
    const char *mode;
    json_t *seats;
    bool ok = json_unpack(details, ROOM_FORM, "mode", &mode, "pace", &saved->pace, "turn_seconds",
                          &saved->turn_seconds, "version", &saved->version, "deal", &saved->deal,
                          "dealt_to", &saved->dealt_to, "games", &saved->table.games, "seats",
                          &seats) == 0 &&
              (saved->mode = kb_find_word(kb_mode_words, mode)) >= 0;
    for (int i = 0; ok && i < kb_saved_seats(saved); i++)
        ok = read_seat(&saved->seats[i], &saved->table.totals[i], json_array_get(seats, (size_t)i));
    return ok;
}

bool kb_saved_read(kb_saved *saved, const char *details, const char *record, kb_error *error) {
    if (!kb_record_read(&saved->table.record, record, error))
        return false;
    json_t *parsed = json_loads(details, 0, NULL);
    bool ok = read_details(saved, parsed);
    json_decref(parsed);
    return ok || kb_fail(error, "its details are damaged");
}
