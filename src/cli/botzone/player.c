#include "cli/botzone/player.h"

#include "base/json.h"
#include "interface/logs.h"
#include "record/logs.h"

static bool take_line(kb_botzone_player *player, const char *line, kb_error *error) {
    json_error_t why;
    kb_skip(&line, "\xef\xbb\xbf"); // a byte order mark
    json_t *value = kb_json_parse(line, strlen(line), 0, &why);
    if (!value)
        return kb_refuse(error, "bad JSON at byte %d: %s", why.position, why.text);
    if (player->input && !json_object_get(value, "requests"))
        return json_array_append_new(json_object_get(player->input, "requests"), value) == 0 ||
               kb_no_memory(error);
    json_t *requests = json_object_get(value, "requests");
    json_t *responses = json_object_get(value, "responses");
    bool awaited = json_array_size(requests) == json_array_size(responses) + 1;
    json_decref(player->input);
    player->input = json_pack("{sO*so}", "requests", requests, "responses",
                              json_array_size(responses) ? json_incref(responses) : json_array());
    json_decref(value);
    return awaited ||
           kb_refuse(error, "the input must have \"requests\", and one \"responses\" fewer");
}

// The options change if another player makes a move that is not standard.
static kb_bot *bot_for(kb_botzone_player *player, const kb_setup *setup, kb_error *error) {
    const char *strongest =
        setup->game->logs->botzone_has_stakes(&setup->options) ? "expert" : "expert:goal=win";
    return kb_responder_bot(&player->responder, player->spec ? player->spec : strongest, setup,
                            error);
}

static bool choose(kb_botzone_player *player, const kb_view *view, kb_move *move, kb_error *error) {
    const kb_record *seen = &view->seen;
    const kb_game *game = seen->setup.game;
    kb_move moves[KB_MAX_MOVES];
    kb_ask ask = {.moves = moves,
                  .seed =
                      kb_seed_child(kb_seed_for_bot(player->responder.seed), (uint64_t)seen->count),
                  .best_only = true};
    for (int i = 0, legal = game->rules->moves(&seen->state, moves); i < legal; i++)
        if (game->logs->botzone_allows(&seen->state, moves[i]))
            moves[ask.count++] = moves[i];
    kb_advice advice;
    kb_bot *bot = bot_for(player, &seen->setup, error);
    if (!bot || !kb_bot_advise(bot, view, &ask, &advice, error))
        return false;
    *move = advice.moves[0].move;
    return true;
}

static json_t *respond(kb_botzone_player *player, const kb_record *record, kb_error *error) {
    kb_view view;
    kb_move move;
    if (!kb_record_check_turn(record, error) ||
        !kb_view_of(&view, record, kb_record_turn(record), error))
        return NULL;
    bool chosen = choose(player, &view, &move, error);
    kb_view_free(&view);
    if (!chosen)
        return NULL;
    json_t *response =
        record->setup.game->logs->botzone_response(player->input, &record->state, move);
    if (json_array_append_new(json_object_get(player->input, "responses"), response) == 0)
        return response;
    kb_no_memory(error);
    return NULL;
}

const json_t *kb_botzone_answer(kb_botzone_player *player, const char *line, kb_error *error) {
    kb_record record;
    if (!take_line(player, line, error) || !kb_record_of_log(&record, player->input, error))
        return NULL;
    const json_t *response = respond(player, &record, error);
    kb_record_free(&record);
    return response;
}

void kb_botzone_player_free(kb_botzone_player *player) {
    json_decref(player->input);
    kb_responder_free(&player->responder);
}
