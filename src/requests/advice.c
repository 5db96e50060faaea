#include "requests/advice.h"

void kb_reply_explanation(kb_request *request, const kb_view *view, const kb_hint *hint,
                          kb_lang lang) {
    kb_text text = {0};
    kb_tradeoff_write(&hint->tradeoff, view, &(kb_style){.screen = true, .lang = lang}, &text);
    kb_reply_set(request, request->reply, "reason",
                 kb_json_reason(view->seen.setup.game, &hint->reason, lang));
    kb_reply_set(request, request->reply, "tradeoff",
                 hint->tradeoff.text ? kb_json_text(&text) : json_null());
}

static json_t *card_list(kb_request *request, const uint8_t *counts) {
    uint8_t faces[KB_MAX_CARDS];
    return kb_json_cards(request, request->record.setup.game, faces,
                         kb_counter_faces(counts, faces));
}

typedef json_t *seat_entry(kb_request *request, const kb_counter *counter, int seat);

static json_t *known_of(kb_request *request, const kb_counter *counter, int seat) {
    return card_list(request, counter->known[seat]);
}

static json_t *cards_of(kb_request *request, const kb_counter *counter, int seat) {
    return kb_json_chances(request, counter->chance[seat]);
}

static json_t *bombs_of(kb_request *request, const kb_counter *counter, int seat) {
    (void)request;
    return json_pack("{so so}", "bomb", kb_json_figure(counter->bombs[seat].bomb), "rocket",
                     kb_json_figure(counter->bombs[seat].rocket));
}

static json_t *trumps_of(kb_request *request, const kb_counter *counter, int seat) {
    kb_trump_count trumps = counter->trumps[seat];
    (void)request;
    return json_pack("{so si si}", "mean", kb_json_figure(trumps.mean), "least", trumps.least,
                     "most", trumps.most);
}

// Null if there is no `entry`.
static json_t *by_seat(kb_request *request, const kb_counter *counter, int viewer,
                       seat_entry *entry) {
    json_t *list = entry ? json_array() : json_null();
    for (int seat = 0; entry && seat < request->record.setup.options.seats; seat++)
        kb_reply_append(request, list,
                        seat == viewer ? json_null() : entry(request, counter, seat));
    return list;
}

static json_t *beaten_of(kb_request *request, const kb_view *view, const kb_counter *counter) {
    json_t *object = json_object();
    kb_text name = {0};
    for (int i = 0; i < counter->move_count; i++) {
        kb_text_clear(&name);
        view->seen.setup.game->notation->write_move(&view->seen.state, counter->moves[i],
                                                    &(kb_style){0}, &name);
        request->out_of_memory |= name.failed;
        kb_reply_set(request, object, kb_text_string(&name),
                     json_pack("{so so}", "chance", kb_json_figure(counter->beaten[i].chance),
                               "cheaply", kb_json_figure(counter->beaten[i].cheaply)));
    }
    kb_text_free(&name);
    return object;
}

static json_t *plan_of(kb_request *request, const kb_view *view, const kb_plan *plan) {
    const kb_game *game = view->seen.setup.game;
    if (!plan->turns)
        return json_null();
    json_t *groups = json_array();
    for (int i = 0; i < plan->turns; i++)
        kb_reply_append(request, groups, kb_json_move(game, &view->seen.state, plan->groups[i]));
    return json_pack("{so so si}", "groups", groups, "spare",
                     kb_json_cards(request, game, plan->spare, plan->spare_count), "turns",
                     plan->turns);
}

void kb_reply_counter(kb_request *request, const kb_view *view, const kb_counter *counter) {
    const kb_game *game = view->seen.setup.game;
    json_t *object = game->cards ? json_object() : json_null();
    if (game->cards) {
        int own = view->seat;
        kb_reply_set(request, object, "out", card_list(request, counter->out));
        kb_reply_set(request, object, "known", by_seat(request, counter, own, known_of));
        kb_reply_set(request, object, "cards", by_seat(request, counter, own, cards_of));
        kb_reply_set(request, object, "weighed", json_boolean(counter->weighed));
        kb_reply_set(request, object, "bombs",
                     by_seat(request, counter, own, game->coach->bomb_odds ? bombs_of : NULL));
        kb_reply_set(request, object, "trumps",
                     by_seat(request, counter, own, counter->notes.trumps ? trumps_of : NULL));
        kb_reply_set(request, object, "beaten", beaten_of(request, view, counter));
        kb_reply_set(request, object, "plan", plan_of(request, view, &counter->plan));
    }
    kb_reply_set(request, request->reply, "counter", object);
}
