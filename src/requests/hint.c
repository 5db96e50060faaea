// `hint`: a move with its reason, and the card counter, from one seat's view.
#include "requests/kind.h"

#include "coach/hint.h"

static json_t *card_list(kb_request *request, const uint8_t *counts) {
    uint8_t faces[KB_MAX_CARDS];
    return kb_json_cards(request, request->record.setup.game, faces,
                         kb_counter_faces(counts, faces));
}

static json_t *counter_of(kb_request *request, const kb_counter *counter, int viewer) {
    if (!request->record.setup.game->cards)
        return json_null();
    json_t *known = json_array(), *cards = json_array();
    for (int seat = 0; seat < request->record.setup.options.seats; seat++) {
        bool own = seat == viewer;
        kb_reply_append(request, known,
                        own ? json_null() : card_list(request, counter->known[seat]));
        kb_reply_append(request, cards,
                        own ? json_null() : kb_json_chances(request, counter->chance[seat]));
    }
    return json_pack("{so so so}", "out", card_list(request, counter->out), "known", known, "cards",
                     cards);
}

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
    kb_hint hint = {.win = NAN, .proved = KB_UNKNOWN};
    if (!to_move)
        kb_counter_of(view, NULL, &hint.counter);
    else if (!ask_bot(request, view, &hint, error))
        return false;
    json_t *reply = request->reply;
    kb_reply_set(request, reply, "move",
                 to_move ? kb_json_move(game, &view->seen.state, hint.move)
                         : idle_move(&view->seen));
    kb_reply_set(request, reply, "win", kb_json_figure(hint.win));
    kb_reply_set(request, reply, "value", kb_json_value(hint.proved));
    kb_reply_set(request, reply, "reason", kb_json_reason(game, &hint.reason, error->lang));
    kb_reply_set(request, reply, "counter", counter_of(request, &hint.counter, view->seat));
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
