// `analyse`: a bot's advice to the seat to move, from that seat's view alone.
#include "requests/kind.h"

#include "coach/hint.h"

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

static void write_advice(kb_request *request, const kb_view *view, const kb_advice *advice) {
    const kb_game *game = view->seen.setup.game;
    const kb_state *state = &view->seen.state;
    json_t *reply = request->reply, *moves = json_array();
    for (const kb_ranked *it = advice->moves; it < advice->moves + advice->count; it++)
        kb_reply_append(
            request, moves,
            json_pack("{so so so so so sb}", "move", kb_json_move(game, state, it->move), "win",
                      kb_json_figure(it->win), "error", kb_json_figure(it->error), "visits",
                      kb_json_count(it->visits), "value", kb_json_value(kb_ranked_value(it)),
                      "estimate", !isnan(it->win) && isnan(it->error)));
    kb_reply_set(request, reply, "best", kb_json_move(game, state, advice->moves[0].move));
    kb_reply_set(request, reply, "moves", moves);
    kb_reply_set(request, reply, "position", kb_json_record(&view->seen));
    kb_reply_set(request, reply, "turn", kb_json_seat(view->seat));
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

static bool advise(kb_request *request, const kb_view *view, kb_error *error) {
    kb_move moves[KB_MAX_MOVES];
    kb_ask ask = {.stop = request->responder->stop,
                  .with_cards = true,
                  .inspect = request->responder->inspect};
    const json_t *legal = kb_request_field(request, "legal");
    if (!kb_request_bot_seed(request, &ask.seed, error) ||
        (legal && !read_legal(legal, &view->seen, moves, &ask.count, error)))
        return false;
    ask.moves = legal ? moves : NULL;

    kb_advice advice;
    kb_hint hint;
    kb_bot *bot = kb_request_bot(request, error);
    if (!bot || !kb_bot_advise(bot, view, &ask, &advice, error) ||
        !kb_hint_of(view, &advice, &hint, error))
        return false;
    write_advice(request, view, &advice);
    kb_reply_set(request, request->reply, "reason",
                 kb_json_reason(view->seen.setup.game, &hint.reason, error->lang));
    request->responder->ignored_hidden |= kb_view_hides(view, &request->record);
    return true;
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int turn = kb_record_turn(record);
    kb_view view;
    if (!kb_record_check_turn(record, error) || !kb_view_of(&view, record, turn, error))
        return false;
    bool advised = advise(request, &view, error);
    kb_view_free(&view);
    return advised;
}

const kb_request_kind kb_analyse_request = {"analyse", {"record", "bot", "seed", "legal"}, answer};
