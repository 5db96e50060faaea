// Writing a reply.
#include "requests/kind.h"

#include "record/legal.h"

void kb_reply_set(kb_request *request, json_t *object, const char *key, json_t *value) {
    request->out_of_memory |= json_object_set_new(object, key, value) != 0;
}

void kb_reply_append(kb_request *request, json_t *array, json_t *value) {
    request->out_of_memory |= json_array_append_new(array, value) != 0;
}

json_t *kb_json_record(const kb_record *record) {
    kb_text text = {0};
    kb_record_write(record, &text);
    return kb_json_text(&text);
}

void kb_reply_record(kb_request *request, const kb_record *record) {
    kb_reply_set(request, request->reply, "record", kb_json_record(record));
}

static json_t *by_seat(kb_request *request, const float *figures) {
    json_t *list = json_array();
    for (int seat = 0; seat < request->record.setup.options.seats; seat++)
        kb_reply_append(request, list, kb_json_figure(figures[seat]));
    return list;
}

bool kb_reply_position(kb_request *request, const kb_state *state, bool listed, kb_error *error) {
    const kb_game *game = request->record.setup.game;
    int turn = game->rules->turn(state), seat = turn;
    if (!kb_request_seat(request, &seat, error))
        return false;
    kb_legal legal;
    if (!kb_legal_list(&legal, game->rules, state, listed ? seat : KB_NOBODY))
        return kb_no_memory(error);
    json_t *list = json_array(), *actors = json_array();
    for (uint64_t seats = kb_actors_in(game->rules, state); seats;)
        kb_reply_append(request, actors, kb_json_seat(kb_pop_lowest(&seats)));
    for (int i = 0; i < legal.count; i++)
        kb_reply_append(request, list, kb_json_move(game, state, legal.moves[i]));
    kb_legal_free(&legal);
    kb_reply_set(request, request->reply, "turn", kb_json_seat(turn));
    kb_reply_set(request, request->reply, "actors", actors);
    kb_reply_set(request, request->reply, "moves", list);
    if (turn != KB_NOBODY)
        return true;

    // A result is public, even when it depends on a move that some seat has not seen.
    kb_result result;
    if (!kb_record_result(&request->record, &result, error))
        return false;
    kb_reply_set(request, request->reply, "scores", by_seat(request, result.score));
    kb_reply_set(request, request->reply, "points", by_seat(request, result.points));
    return true;
}

json_t *kb_json_text(kb_text *text) {
    json_t *string = text->failed ? NULL : json_string(kb_text_string(text));
    kb_text_free(text);
    return string;
}

json_t *kb_json_move(const kb_game *game, const kb_state *state, kb_move move) {
    kb_text text = {0};
    game->notation->write_move(state, move, &(kb_style){0}, &text);
    return kb_json_text(&text);
}

json_t *kb_json_variation(kb_request *request, const kb_game *game, const kb_state *start,
                          const kb_move *moves, int length) {
    kb_state state = *start;
    json_t *list = json_array();
    for (int i = 0; i < length; i++) {
        kb_reply_append(request, list, kb_json_move(game, &state, moves[i]));
        game->rules->apply(&state, moves[i]);
    }
    return list;
}

json_t *kb_json_card(const kb_game *game, int face) {
    kb_text name = {0};
    game->notation->write_card(face, &(kb_style){0}, &name);
    return kb_json_text(&name);
}

json_t *kb_json_cards(kb_request *request, const kb_game *game, const uint8_t *faces, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        kb_reply_append(request, list, kb_json_card(game, faces[i]));
    return list;
}

json_t *kb_json_seat(int seat) {
    return seat == KB_NOBODY ? json_null() : json_integer(seat + 1);
}

json_t *kb_json_figure(double figure) {
    // Adding zero turns -0 into 0.
    return isfinite(figure) ? json_real(round(figure * 1e6) / 1e6 + 0.0) : json_null();
}

json_t *kb_json_count(int64_t count) {
    return count < 0 ? json_null() : json_integer(count);
}

json_t *kb_json_chances(kb_request *request, const float *chances) {
    const kb_setup *setup = &request->record.setup;
    uint8_t faces[KB_MAX_CARDS];
    int count = setup->game->cards->pack(&setup->options, faces);
    json_t *object = json_object();
    kb_text name = {0};
    for (int i = 0; i < count; i++) { // cards that share a face share a key
        kb_text_clear(&name);
        setup->game->notation->write_card(faces[i], &(kb_style){0}, &name);
        request->out_of_memory |= name.failed;
        kb_reply_set(request, object, kb_text_string(&name), kb_json_figure(chances[faces[i]]));
    }
    kb_text_free(&name);
    return object;
}

json_t *kb_json_reason(const kb_game *game, const kb_reason *reason, kb_lang lang) {
    kb_text text = {0};
    kb_reason_write(reason, game, &(kb_style){.screen = true, .lang = lang}, &text);
    return reason->kind ? kb_json_text(&text) : json_null();
}

json_t *kb_json_value(kb_value value) {
    return value == KB_UNKNOWN ? json_null() : json_string(kb_value_name(value));
}
