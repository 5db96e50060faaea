// A player's past games and ratings: looking them up, exporting them, and deleting games.
#include "server/actions/actions.h"

#include "server/hub/query.h"
#include <limits.h>

#define DEFAULT_PAGE 20
#define MAX_PAGE 100
#define ERASED_AT_ONCE 1000 // more would hold up everybody's moves

// A game as clients get it.
#define SELECT_GAMES                                                                               \
    "SELECT json_set(details, '$.id', id, '$.time', time, '$.seat', seat, '$.record',"             \
    " iif(:records, record, NULL)) FROM plays JOIN games ON id = game WHERE player = :player"

static bool list_games(kb_query *query, kb_store *store) {
    json_t *games =
        kb_store_rows(store, SELECT_GAMES " AND game < :before ORDER BY game DESC LIMIT :limit + 1",
                      query->values);
    size_t limit = (size_t)json_integer_value(json_object_get(query->values, "limit"));
    json_object_set_new(query->answer, "more", json_boolean(json_array_remove(games, limit) == 0));
    json_object_set_new(query->answer, "games", games);
    return true;
}

static bool history(kb_call *call, kb_error *error) {
    const kb_request *request = &call->request;
    int before = INT_MAX, limit = DEFAULT_PAGE;
    bool records = false;
    return kb_request_int(request, "before", 1, INT_MAX, &before, error) &&
           kb_request_int(request, "limit", 1, MAX_PAGE, &limit, error) &&
           kb_request_flag(request, "records", &records, error) &&
           kb_query_start(
               call, json_pack("{si si si}", "before", before, "limit", limit, "records", records),
               list_games, NULL, error);
}

static bool find_game(kb_query *query, kb_store *store) {
    json_t *game = kb_store_row(store, SELECT_GAMES " AND game = :game", query->values);
    return json_object_set_new(query->answer, "game", game) == 0 ||
           kb_deny(query, "no_game", &query->error, "this game is not among your past games");
}

static bool past(kb_call *call, kb_error *error) {
    int game = 0;
    return kb_request_int(&call->request, "game", 1, INT_MAX, &game, error) &&
           (game || kb_refuse(error, "the request needs \"%s\"", "game")) &&
           kb_query_start(call, json_pack("{si si}", "game", game, "records", 1), find_game, NULL,
                          error);
}

// The others who played a game keep it. It goes with the last of them.
static bool delete_games(kb_query *query, kb_store *store) {
    kb_store_run(store,
                 "DELETE FROM plays WHERE player = :player AND game IN (SELECT game FROM plays"
                 " WHERE player = :player AND game BETWEEN :first AND :last LIMIT :most)",
                 query->values);
    json_t *left = kb_store_row(
        store,
        "SELECT 1 FROM plays WHERE player = :player AND game BETWEEN :first AND :last LIMIT 1",
        query->values);
    json_object_set_new(query->answer, "more", json_boolean(left));
    json_decref(left);
    return true;
}

static bool erase(kb_call *call, kb_error *error) {
    int game = 0;
    bool all = false;
    if (!kb_request_int(&call->request, "game", 1, INT_MAX, &game, error) ||
        !kb_request_flag(&call->request, "all", &all, error))
        return false;
    if (all == (game > 0))
        return kb_refuse(error, "erase takes either a \"game\" or \"all\"");
    return kb_query_start(call,
                          json_pack("{si si si}", "first", game, "last", all ? INT_MAX : game,
                                    "most", ERASED_AT_ONCE),
                          delete_games, NULL, error);
}

static bool list_ratings(kb_query *query, kb_store *store) {
    json_object_set_new(
        query->answer, "ratings",
        kb_store_rows(store,
                      "SELECT json_object('game', game, 'points', CAST(round(points) AS INTEGER),"
                      " 'deviation', CAST(round(deviation) AS INTEGER), 'games', games)"
                      " FROM ratings WHERE player = :player ORDER BY game",
                      query->values));
    return true;
}

static bool ratings(kb_call *call, kb_error *error) {
    return kb_query_start(call, json_object(), list_ratings, NULL, error);
}

const kb_action kb_history_actions[] = {
    {.kind = {"history", {"before", "limit", "records"}, NULL},
     .act = history,
     .needs = KB_NEEDS_PLAYER},
    {.kind = {"past", {"game"}, NULL}, .act = past, .needs = KB_NEEDS_PLAYER},
    {.kind = {"erase", {"game", "all"}, NULL}, .act = erase, .needs = KB_NEEDS_PLAYER},
    {.kind.name = "ratings", .act = ratings, .needs = KB_NEEDS_PLAYER},
    {.act = NULL},
};
