#include "server/store/stored_room.h"

#include "interface/display.h"
#include "table/forfeit.h"

const char *const kb_mode_words[] = {"private", "shared", "watch", NULL};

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

int kb_stored_seat_of(const kb_stored_room *stored, const char *person) {
    for (int seat = 0; *person && seat < kb_stored_seat_count(stored); seat++)
        if (strcmp(stored->seats[seat].person, person) == 0)
            return seat;
    return KB_NOBODY;
}

int kb_stored_played_by(const kb_stored_room *stored, const char *person) {
    for (int seat = 0; *person && stored->dealt && seat < kb_stored_seat_count(stored); seat++)
        if (strcmp(stored->lineup[seat].person, person) == 0)
            return seat;
    return KB_NOBODY;
}

const kb_former *kb_stored_former(const kb_stored_room *stored, const char *person) {
    for (int i = 0; *person && i < KB_MAX_FORMER; i++)
        if (strcmp(stored->former[i].person, person) == 0)
            return &stored->former[i];
    return NULL;
}

unsigned kb_stored_actors(const kb_stored_room *stored) {
    return kb_stored_is_playing(stored)
               ? kb_actors_in(kb_stored_rules(stored), &stored->table.record.state)
               : 0;
}

unsigned kb_stored_acting_bots(const kb_stored_room *stored) {
    unsigned bots = 0;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        bots |= (unsigned)(stored->seats[seat].away || !kb_stored_has_person(stored, seat)) << seat;
    return bots & kb_stored_actors(stored);
}

bool kb_stored_is_closing(const kb_stored_room *stored) {
    const kb_rules *rules = kb_stored_rules(stored);
    const kb_state *state = &stored->table.record.state;
    if (!kb_stored_is_playing(stored) || !kb_is_free_order(rules, state))
        return false;
    kb_move moves[KB_MAX_MOVES];
    for (int i = rules->moves(state, moves); i-- > 0;)
        if (moves[i] == rules->free_order->decline)
            return true;
    return false;
}

int kb_stored_level(const kb_stored_room *stored, int seat) {
    return kb_stored_is_playing(stored) ? stored->lineup[seat].level : stored->seats[seat].level;
}

bool kb_stored_is_skipping(const kb_stored_room *stored) {
    bool asked = false;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++) {
        if (kb_stored_has_person(stored, seat) && !stored->lineup[seat].skips)
            return false;
        asked = asked || stored->lineup[seat].skips;
    }
    return asked && kb_stored_is_playing(stored);
}

bool kb_stored_draw_suits(kb_stored_room *stored, kb_error *error) {
    stored->suit_key[0] = '\0';
    return !stored->table.record.setup.game->display->suits ||
           kb_secure_hex(stored->suit_key, sizeof stored->suit_key, error);
}

void kb_stored_line_up(kb_stored_room *stored) {
    for (int i = 0; i < KB_MAX_SEATS; i++) {
        const kb_stored_seat *seat = &stored->seats[i];
        kb_participant it = {.level = seat->level};
        KB_SET_TEXT(it.person, seat->person);
        KB_SET_TEXT(it.player, seat->player);
        KB_SET_TEXT(it.nickname, seat->nickname);
        stored->lineup[i] = it;
    }
}

void kb_stored_count_game(kb_stored_room *stored) {
    kb_result result;
    if (stored->resigned)
        result = kb_forfeit(&stored->table.record, stored->resigned - 1);
    else if (!kb_table_result(&stored->table, &result))
        return;
    const float *gains = kb_stored_rules(stored)->has_stakes ? result.points : result.score;
    stored->games++;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++) {
        const char *person = stored->lineup[seat].person;
        const kb_former *former = kb_stored_former(stored, person);
        if (strcmp(person, stored->seats[seat].person) == 0)
            stored->seats[seat].total += gains[seat];
        else if (former)
            stored->former[former - stored->former].total += gains[seat];
    }
}

bool kb_stored_is_rated(const kb_stored_room *stored) {
    return stored->mode != KB_MODE_WATCH && !stored->helped && !stored->given &&
           !stored->table.record.setup.options.open;
}

void kb_stored_mark(kb_stored_room *stored, int ply, bool stand_in) {
    if (ply < 0 || ply >= KB_MARKED_PLIES)
        return;
    uint8_t *byte = &stored->stand_in[ply / 8];
    *byte = (uint8_t)((*byte & ~(1 << ply % 8)) | stand_in << ply % 8);
}

json_t *kb_stored_stand_ins(const kb_stored_room *stored) {
    json_t *plies = json_array();
    for (int ply = 0; ply < stored->table.record.count && ply < KB_MARKED_PLIES; ply++)
        if (stored->stand_in[ply / 8] >> ply % 8 & 1)
            json_array_append_new(plies, json_integer(ply + 1));
    return plies;
}
