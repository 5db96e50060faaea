// `state`: what a seat or a spectator sees, as fields.
#include "requests/state.h"

#include "games/registry.h"
#include "interface/display.h"
#include "interface/free_order.h"
#include "table/forfeit.h"

// What the request asks for.
typedef struct {
    int seat, recent;
    bool open;
    kb_lang lang;
    int resigned;         // the seat that gives the game up here, from 1; or 0
    const char *suit_key; // empty if no suits are wanted
} state_options;

// Null if the hand has a `?`: the placeholder card in its place must not be shown.
static json_t *hand_of(kb_request *request, const kb_record *seen, int seat) {
    uint8_t faces[KB_MAX_CARDS];
    if (seat == KB_NOBODY || !kb_record_check_hand(seen, seat, &(kb_error){0}))
        return json_null();
    return kb_json_cards(request, seen->setup.game, faces,
                         seen->setup.game->cards->hand(&seen->state, seat, faces));
}

static void describe_hands(kb_request *request, const kb_record *seen,
                           const state_options *options) {
    json_t *sizes = json_array(), *hands = options->open ? json_array() : NULL;
    for (int seat = 0; seat < seen->setup.options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        int count = seen->setup.game->cards->hand(&seen->state, seat, faces);
        kb_reply_append(request, sizes, json_integer(count));
        if (options->open)
            kb_reply_append(request, hands, hand_of(request, seen, seat));
    }
    kb_reply_set(request, request->reply, "hand", hand_of(request, seen, options->seat));
    kb_reply_set(request, request->reply, "hand_sizes", sizes);
    if (options->open)
        kb_reply_set(request, request->reply, "hands", hands);
}

json_t *kb_json_move_facts(kb_request *request, const kb_game *game, const kb_state *state,
                           kb_move move, kb_lang lang) {
    if (move == KB_UNSEEN_MOVE)
        return json_pack("{ss ss}", "move", "?", "text", "?");
    kb_text text = {0};
    game->notation->write_move(state, move, &(kb_style){.screen = true, .lang = lang}, &text);
    json_t *object = json_object();
    kb_reply_set(request, object, "move", kb_json_move(game, state, move));
    kb_reply_set(request, object, "text", kb_json_text(&text));
    if (!game->display->explain)
        return object;
    kb_move_facts facts = {.target = KB_UNSEEN};
    game->display->explain(state, move, &facts);
    kb_reply_set(request, object, "kind", json_string(facts.kind));
    kb_reply_set(request, object, "label", json_string(kb_tr(lang, facts.kind)));
    kb_reply_set(request, object, "cards", kb_json_cards(request, game, facts.faces, facts.count));
    if (facts.target != KB_UNSEEN)
        kb_reply_set(request, object, "target", kb_json_card(game, facts.target));
    return object;
}

// Unlike `moves`, this list may be cut: objects for all the leads of four wilds take megabytes.
static json_t *choices_of(kb_request *request, const kb_record *seen, int seat, kb_lang lang) {
    kb_move moves[KB_MAX_MOVES];
    int count = kb_moves_of(seen->setup.game->rules, &seen->state, seat, moves);
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        kb_reply_append(
            request, list,
            kb_json_move_facts(request, seen->setup.game, &seen->state, moves[i], lang));
    return list;
}

static json_t *history_of(kb_request *request, const kb_record *seen,
                          const state_options *options) {
    const kb_rules *rules = seen->setup.game->rules;
    kb_setup start = kb_record_start(seen);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    rules->begin(&start, &state);
    json_t *list = json_array();
    for (int i = 0; i < seen->count; i++) {
        if (i >= seen->count - options->recent) {
            json_t *made = kb_json_move_facts(request, seen->setup.game, &state, seen->moves[i],
                                              options->lang);
            kb_reply_set(request, made, "seat",
                         kb_json_seat(kb_mover(rules, &state, seen->moves[i])));
            kb_reply_append(request, list, made);
        }
        kb_replay_move(rules, &state, seen->moves[i], &rng);
    }
    return list;
}

static void describe_forfeit(kb_request *request, const kb_record *seen, int seat) {
    kb_result result = kb_forfeit(seen, seat);
    json_t *reply = request->reply, *scores = json_array(), *points = json_array();
    for (int i = 0; i < seen->setup.options.seats; i++) {
        kb_reply_append(request, scores, kb_json_figure(result.score[i]));
        kb_reply_append(request, points, kb_json_figure(result.points[i]));
    }
    json_array_clear(json_object_get(reply, "actors"));
    json_array_clear(json_object_get(reply, "moves"));
    json_array_clear(json_object_get(reply, "choices"));
    kb_reply_set(request, reply, "turn", json_null());
    kb_reply_set(request, reply, "scores", scores);
    kb_reply_set(request, reply, "points", points);
    kb_reply_set(request, reply, "resigned", kb_json_seat(seat));
}

static bool describe(kb_request *request, const kb_record *seen, const state_options *options,
                     kb_error *error) {
    // No moves are listed for a hand with a `?`, since they would come from placeholder cards.
    bool named =
        options->seat != KB_NOBODY && kb_record_check_hand(seen, options->seat, &(kb_error){0});
    if (options->seat != KB_NOBODY && !named && !options->open)
        return kb_record_check_hand(seen, options->seat, error);
    json_t *reply = request->reply;
    kb_text spec = {0};
    kb_write_game_spec(&seen->setup, &spec);
    kb_reply_set(request, reply, "game", kb_json_text(&spec));
    kb_reply_set(request, reply, "seat", kb_json_seat(options->seat));
    kb_reply_set(request, reply, "seats", json_integer(seen->setup.options.seats));
    kb_reply_set(request, reply, "ply", json_integer(seen->count));
    if (!kb_reply_position(request, &seen->state, named, error))
        return false;
    kb_reply_set(request, reply, "choices",
                 choices_of(request, seen, named ? options->seat : KB_NOBODY, options->lang));
    kb_reply_set(request, reply, "history", history_of(request, seen, options));
    if (options->resigned && kb_record_turn(seen) != KB_NOBODY)
        describe_forfeit(request, seen, options->resigned - 1);
    if (seen->setup.game->cards)
        describe_hands(request, seen, options);
    json_t *own = seen->setup.game->display->describe(&seen->state, options->seat);
    return json_object_update_missing_new(reply, own) == 0 || kb_no_memory(error);
}

// No view will do: all viewers must get the same suit for a card, whatever else they see.
static void describe_suits(kb_request *request, const state_options *options) {
    const kb_record *record = &request->record;
    const kb_display *display = record->setup.game->display;
    if (!*options->suit_key || !display->suits)
        return;
    kb_setup start = kb_record_start(record);
    kb_suits_query query = {.key = options->suit_key,
                            .named = &record->setup.deal,
                            .start = &start,
                            .moves = record->moves,
                            .count = record->count,
                            .state = &record->state};
    bool over = options->resigned || kb_record_turn(record) == KB_NOBODY;
    for (int seat = 0; seat < start.options.seats; seat++)
        if ((seat == options->seat || options->open || over) &&
            kb_record_check_hand(record, seat, &(kb_error){0}))
            query.open_hands |= 1U << seat;
    kb_reply_set(request, request->reply, "suits", display->suits(&query));
}

static bool read_options(kb_request *request, state_options *options, kb_error *error) {
    int ply = request->record.count;
    *options = (state_options){KB_NOBODY, KB_MAX_RECORD_MOVES, false, error->lang, 0, ""};
    if (!kb_request_flag(request, "open", &options->open, error) ||
        !kb_request_text(request, "suit_key", &options->suit_key, error) ||
        !kb_request_seat(request, &options->seat, error) ||
        !kb_request_int(request, "recent", 0, KB_MAX_RECORD_MOVES, &options->recent, error) ||
        !kb_request_int(request, "resigned", 1, request->record.setup.options.seats,
                        &options->resigned, error) ||
        !kb_request_int(request, "ply", 0, request->record.count, &ply, error))
        return false;
    if (ply < request->record.count)
        kb_record_rewind(&request->record, ply);
    return true;
}

static bool answer(kb_request *request, kb_error *error) {
    state_options options;
    kb_view view;
    if (!read_options(request, &options, error))
        return false;
    describe_suits(request, &options);
    if (options.open)
        return describe(request, &request->record, &options, error);
    if (!kb_view_of(&view, &request->record, options.seat, error))
        return false;
    bool described = describe(request, &view.seen, &options, error);
    kb_view_free(&view);
    return described;
}

const kb_request_kind kb_state_request = {
    "state", {"record", "seat", "ply", "open", "recent", "resigned", "suit_key"}, answer};
