// `rate`: what a game does to the ratings of those who played it.
#include "requests/kind.h"

#include "table/rating.h"

static const char *const conducts[] = {"played", "assisted", "walked_out", NULL};

static bool read_word(const char *const *words, const char *word, int *index) {
    for (*index = 0; words[*index]; ++*index)
        if (strcmp(words[*index], word) == 0)
            return true;
    return false;
}

static bool read_seat(const kb_game *game, json_t *sent, kb_rated_seat *seat) {
    const char *conduct = conducts[KB_PLAYED];
    kb_rating *rating = &seat->before;
    int index;
    if (json_is_string(sent)) {
        if (!read_word(kb_level_words, json_string_value(sent), &index))
            return false;
        *rating = kb_level_rating(game, index);
        return true;
    }
    *rating = KB_NEW_RATING;
    if (json_unpack(sent, "{s?F s?F s?s !}", "points", &rating->points, "deviation",
                    &rating->deviation, "conduct", &conduct) != 0 ||
        !read_word(conducts, conduct, &index))
        return false;
    seat->conduct = (kb_conduct)index;
    return kb_is_rating(*rating);
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    const json_t *sent = kb_request_field(request, "players");
    int count = record->setup.options.seats;
    kb_rated_seat seats[KB_MAX_SEATS] = {0};
    if (json_array_size(sent) != (size_t)count)
        return kb_refuse(error, "\"players\" must be a list of all %d seats", count);
    for (int i = 0; i < count; i++)
        if (!read_seat(record->setup.game, json_array_get(sent, (size_t)i), &seats[i]))
            return kb_refuse(error,
                             "seat %d of \"players\" must be a level, or an object with any of "
                             "points, deviation and conduct (played, assisted or walked_out)",
                             i + 1);
    if (kb_record_has_unseen_move(record))
        return kb_refuse(error, "a game with a move that is ? cannot be rated");
    kb_rate_game(record, seats);
    json_t *players = json_array();
    for (int i = 0; i < count; i++)
        kb_reply_append(request, players,
                        json_pack("{so so}", "points", kb_json_figure(seats[i].after.points),
                                  "deviation", kb_json_figure(seats[i].after.deviation)));
    kb_reply_set(request, request->reply, "players", players);
    return true;
}

const kb_request_kind kb_rate_request = {"rate", {"record", "players"}, answer};
