// `analyse`: a bot's advice to the seat to move or to another, from that seat's view alone.
#include "requests/advice.h"

static bool read_legal(const json_t *legal, const kb_record *seen, kb_move *moves, int *count,
                       kb_error *error) {
    if (!json_is_array(legal) || json_array_size(legal) > KB_MAX_MOVES)
        return kb_refuse(error, "\"legal\" must be a list of at most %d moves", KB_MAX_MOVES);
    *count = (int)json_array_size(legal);
    for (int i = 0; i < *count; i++) {
        const char *typed = json_string_value(json_array_get(legal, (size_t)i));
        if (!typed)
            return kb_refuse(error, "the moves in \"legal\" must be strings");
        if (!kb_record_read_move(seen, typed, &(kb_style){0}, &moves[i], error))
            return kb_at(error, "\"legal\"");
    }
    return true;
}

static json_t *move_of(const kb_view *view, kb_move move) {
    return move == KB_WAIT ? json_string(KB_WAIT_WORD)
                           : kb_json_move(view->seen.setup.game, &view->seen.state, move);
}

static void write_advice(kb_request *request, const kb_view *view, const kb_advice *advice) {
    json_t *reply = request->reply, *moves = json_array();
    for (const kb_ranked *it = advice->moves; it < advice->moves + advice->count; it++)
        kb_reply_append(request, moves,
                        json_pack("{so so so so so so sb}", "move", move_of(view, it->move), "win",
                                  kb_json_figure(it->win), "points", kb_json_figure(it->points),
                                  "error", kb_json_figure(it->error), "visits",
                                  kb_json_count(it->visits), "value",
                                  kb_json_value(kb_ranked_value(it)), "estimate",
                                  !isnan(it->win) && isnan(it->error)));
    kb_reply_set(request, reply, "best", move_of(view, advice->moves[0].move));
    kb_reply_set(request, reply, "moves", moves);
    kb_reply_set(request, reply, "position", kb_json_record(&view->seen));
    kb_reply_set(request, reply, "turn", kb_json_seat(kb_record_turn(&request->record)));
    kb_reply_set(request, reply, "seat", kb_json_seat(view->seat));
    kb_reply_set(request, reply, "iterations", kb_json_count(advice->iterations));
    kb_reply_set(request, reply, "seconds", kb_json_figure(advice->seconds));
    if (!advice->has_cards)
        return;
    json_t *cards = json_array();
    for (int seat = 0; seat < view->seen.setup.options.seats; seat++)
        kb_reply_append(request, cards,
                        seat == view->seat ? json_null()
                                           : kb_json_chances(request, advice->cards.of[seat]));
    kb_reply_set(request, reply, "cards", cards);
}

static bool advise(kb_request *request, const kb_view *view, bool counting, kb_error *error) {
    kb_move moves[KB_MAX_MOVES];
    kb_ask ask = {.stop = request->responder->stop, .inspect = request->responder->inspect};
    const json_t *legal = kb_request_field(request, "legal");
    if (!kb_request_bot_seed(request, &ask.seed, error) ||
        (legal && !read_legal(legal, &view->seen, moves, &ask.count, error)))
        return false;
    ask.moves = legal ? moves : NULL;

    kb_advice advice;
    kb_hint hint;
    kb_bot *bot = kb_request_bot(request, error);
    if (!bot || !kb_hint_advise(bot, view, &ask, counting, &advice, &hint, error))
        return false;
    write_advice(request, view, &advice);
    kb_reply_explanation(request, view, &hint, error->lang);
    if (counting)
        kb_reply_counter(request, view, &hint.counter);
    request->responder->ignored_hidden |= kb_view_hides(view, &request->record);
    return true;
}

// For a seat that may not act.
static bool advise_waiting(kb_request *request, const kb_view *view, bool counting,
                           kb_error *error) {
    kb_advice advice = {
        .moves = {{KB_WAIT, NAN, NAN, -1, false, NAN}}, .count = 1, .iterations = -1};
    write_advice(request, view, &advice);
    kb_hint hint = {0};
    kb_reply_explanation(request, view, &hint, error->lang);
    if (counting && view->seen.setup.game->cards &&
        !kb_counter_ask(NULL, view, NULL, &hint.counter, error))
        return false;
    if (counting)
        kb_reply_counter(request, view, &hint.counter);
    return kb_request_bot(request, error) != NULL;
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int seat = kb_record_turn(record);
    bool counting = false;
    kb_view view;
    if (!kb_record_check_turn(record, error) || !kb_request_seat(request, &seat, error) ||
        !kb_request_flag(request, "counter", &counting, error) ||
        !kb_view_to_act(&view, record, seat, error))
        return false;
    bool advised = kb_record_turn(&view.seen) == seat
                       ? advise(request, &view, counting, error)
                       : advise_waiting(request, &view, counting, error);
    kb_view_free(&view);
    return advised;
}

const kb_request_kind kb_analyse_request = {
    "analyse", {"record", "bot", "seed", "legal", "seat", "counter"}, answer};
