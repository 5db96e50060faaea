#include "server/store/games.h"

#include "games/registry.h"
#include "requests/kind.h"
#include "requests/requests.h"
#include <stdlib.h>

// A game that is given up before one's own first move never took place.
static bool has_part(const kb_stored_room *stored, int seat) {
    const kb_participant *it = &stored->lineup[seat];
    return it->player[0] && (it->own_moves || it->bot_moves || kb_stored_is_over(stored));
}

static kb_conduct conduct_of(const kb_stored_room *stored, int seat) {
    const kb_participant *it = &stored->lineup[seat];
    if (kb_stored_is_playing(stored))
        return stored->dealt_to == 1 || it->left || stored->seats[seat].away ||
                       kb_stored_turn(stored) == seat
                   ? KB_WALKED_OUT
                   : KB_PLAYED;
    if (it->walked_out || stored->resigned == seat + 1)
        return KB_WALKED_OUT;
    return it->bot_moves > it->own_moves || it->removed_other ? KB_ASSISTED : KB_PLAYED;
}

static json_t *rating_key(const kb_stored_room *stored, int seat) {
    return json_pack("{ss ss}", "player", stored->lineup[seat].player, "game",
                     stored->table.record.setup.game->name);
}

static kb_rating load_rating(kb_store *store, const kb_stored_room *stored, int seat) {
    const kb_participant *it = &stored->lineup[seat];
    if (!it->person[0])
        return kb_level_rating(stored->table.record.setup.game, it->level);
    kb_rating rating = KB_NEW_RATING;
    json_t *key = rating_key(stored, seat);
    json_t *row = kb_store_row(
        store,
        "SELECT json_array(points, deviation) FROM ratings WHERE player = :player AND game = :game",
        key);
    json_unpack(row, "[FF]", &rating.points, &rating.deviation);
    json_decref(row);
    json_decref(key);
    return rating;
}

static void save_rating(kb_store *store, const kb_stored_room *stored, int seat, kb_rating rating) {
    json_t *values = rating_key(stored, seat);
    json_object_set_new(values, "points", json_real(rating.points));
    json_object_set_new(values, "deviation", json_real(rating.deviation));
    kb_store_run(store,
                 "INSERT INTO ratings VALUES (:player, :game, :points, :deviation, 1) ON CONFLICT"
                 " DO UPDATE SET points = :points, deviation = :deviation, games = games + 1",
                 values);
    json_decref(values);
}

static void rate(kb_store *store, kb_stored_room *stored) {
    kb_rated_seat seats[KB_MAX_SEATS];
    for (int i = 0; i < kb_stored_seat_count(stored); i++)
        seats[i] = (kb_rated_seat){.before = load_rating(store, stored, i),
                                   .conduct = conduct_of(stored, i)};
    kb_rate_game(&stored->table.record, seats);
    for (int i = 0; i < kb_stored_seat_count(stored); i++) {
        kb_participant *it = &stored->lineup[i];
        it->rated = seats[i].rated && has_part(stored, i) && !it->removed;
        if (!it->rated)
            continue;
        it->before = seats[i].before.points;
        it->after = seats[i].after.points;
        save_rating(store, stored, i, seats[i].after);
    }
}

json_t *kb_games_lineup(const kb_stored_room *stored) {
    json_t *lineup = json_array();
    for (int i = 0; i < kb_stored_seat_count(stored); i++) {
        const kb_participant *it = &stored->lineup[i];
        json_t *rating = it->rated ? json_pack("{si si}", "before", (int)lround(it->before),
                                               "after", (int)lround(it->after))
                                   : NULL;
        json_array_append_new(lineup, json_pack("{ss? ss sb so?}", "nickname",
                                                it->person[0] ? it->nickname : NULL, "level",
                                                kb_level_words[it->level], "left",
                                                it->left || it->removed, "rating", rating));
    }
    return lineup;
}

static json_t *by_seat(const float *figures, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, kb_json_figure(figures[i]));
    return list;
}

// The caller frees it.
static char *write_details(const kb_stored_room *stored) {
    kb_result result;
    kb_text spec = {0};
    int count = kb_stored_seat_count(stored);
    bool finished = kb_table_result(&stored->table, &result);
    kb_write_game_spec(&stored->table.record.setup, &spec);
    json_t *details = json_pack("{so ss si sb so? so? so so}", "game", kb_json_text(&spec), "room",
                                stored->id, "deal", stored->deal, "finished", finished, "scores",
                                finished ? by_seat(result.score, count) : NULL, "points",
                                finished ? by_seat(result.points, count) : NULL, "lineup",
                                kb_games_lineup(stored), "stand_in", kb_stored_stand_ins(stored));
    if (stored->given)
        json_object_set_new(details, "given", json_true());
    char *text = kb_json_line(details);
    json_decref(details);
    return text;
}

void kb_games_add(kb_store *store, kb_stored_room *stored) {
    bool wanted = false;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        wanted = wanted || has_part(stored, seat);
    if (!wanted)
        return;
    if (kb_stored_is_rated(stored))
        rate(store, stored);
    char *details = write_details(stored);
    json_t *game =
        json_pack("{ss so}", "details", details, "record", kb_json_record(&stored->table.record));
    kb_store_run(store, "INSERT INTO games VALUES (NULL, unixepoch(), :details, :record)", game);
    json_decref(game);
    free(details);
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++) {
        if (!has_part(stored, seat))
            continue;
        json_t *play =
            json_pack("{ss si}", "player", stored->lineup[seat].player, "seat", seat + 1);
        // A table without row ids leaves the last one as it is.
        kb_store_run(store, "INSERT INTO plays VALUES (:player, last_insert_rowid(), :seat)", play);
        json_decref(play);
    }
}
