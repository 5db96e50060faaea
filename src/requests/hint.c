// `hint`: a move with its reason, and the card counter, from one seat's view.
#include "requests/advice.h"

static bool ask_bot(kb_request *request, const kb_view *view, kb_hint *hint, kb_error *error) {
    kb_ask ask = {.stop = request->responder->stop};
    if (!kb_request_bot_seed(request, &ask.seed, error))
        return false;
    kb_bot *bot = kb_request_bot(request, error);
    return bot && kb_hint_ask(bot, view, &ask, hint, error);
}

// Under free order, a seat that may not act is told to wait.
static json_t *idle_move(const kb_record *seen) {
    bool waits = kb_is_free_order(seen->setup.game->rules, &seen->state) &&
                 kb_record_turn(seen) != KB_NOBODY;
    return waits ? json_string(KB_WAIT_WORD) : json_null();
}

// For a seat that may not act there is only the counter.
static bool advise(kb_request *request, const kb_view *view, kb_error *error) {
    const kb_game *game = view->seen.setup.game;
    bool to_move = kb_record_turn(&view->seen) == view->seat;
    kb_hint hint = {.win = NAN, .points = NAN, .proved = KB_UNKNOWN};
    if (to_move ? !ask_bot(request, view, &hint, error)
                : game->cards && !kb_counter_ask(NULL, view, NULL, &hint.counter, error))
        return false;
    json_t *reply = request->reply;
    kb_reply_set(request, reply, "move",
                 to_move ? kb_json_move(game, &view->seen.state, hint.move)
                         : idle_move(&view->seen));
    kb_reply_set(request, reply, "win", kb_json_figure(hint.win));
    kb_reply_set(request, reply, "points", kb_json_figure(hint.points));
    kb_reply_set(request, reply, "value", kb_json_value(hint.proved));
    kb_reply_explanation(request, view, &hint, error->lang);
    kb_reply_counter(request, view, &hint.counter);
    return true;
}

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int seat = kb_record_turn(record);
    kb_view view;
    if (!kb_request_seat(request, &seat, error) ||
        (seat == KB_NOBODY && !kb_record_check_turn(record, error)) ||
        !kb_view_to_act(&view, record, seat, error))
        return false;
    bool advised = advise(request, &view, error);
    kb_view_free(&view);
    return advised;
}

const kb_request_kind kb_hint_request = {"hint", {"record", "seat", "bot", "seed"}, answer};
