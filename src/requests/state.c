// `state`: what a seat or a spectator sees, as fields.
#include "requests/kind.h"

#include "game/display.h"
#include "games/registry.h"

static void describe_hands(kb_request *request, const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    json_t *hand = view->seat == KB_NOBODY ? json_null() : json_array(), *sizes = json_array();
    for (int seat = 0; seat < setup->options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        int count = setup->game->cards->hand(&view->seen.state, seat, faces);
        kb_reply_append(request, sizes, json_integer(count));
        for (int i = 0; seat == view->seat && i < count; i++) {
            kb_text name = {0};
            setup->game->notation->write_card(faces[i], &(kb_style){0}, &name);
            kb_reply_append(request, hand, kb_json_text(&name));
        }
    }
    kb_reply_set(request, request->reply, "hand", hand);
    kb_reply_set(request, request->reply, "hand_sizes", sizes);
}

static bool describe(kb_request *request, const kb_view *view, kb_error *error) {
    const kb_record *seen = &view->seen;
    // The stand-ins for a seat's own `?`s must not be shown as its hand.
    if (view->seat != KB_NOBODY && !kb_record_check_hand(seen, view->seat, error))
        return false;
    kb_text spec = {0};
    kb_write_game_spec(&seen->setup, &spec);
    kb_reply_set(request, request->reply, "game", kb_json_text(&spec));
    kb_reply_set(request, request->reply, "seat", kb_json_seat(view->seat));
    kb_reply_set(request, request->reply, "seats", json_integer(seen->setup.options.seats));
    if (!kb_reply_position(request, &seen->state, kb_record_turn(seen) == view->seat, error))
        return false;
    if (seen->setup.game->cards)
        describe_hands(request, view);
    json_t *own = seen->setup.game->display->describe(&seen->state, view->seat);
    return json_object_update_missing_new(request->reply, own) == 0 || kb_no_memory(error);
}

static bool answer(kb_request *request, kb_error *error) {
    int seat = KB_NOBODY;
    kb_view view;
    if (!kb_request_seat(request, &seat, error) ||
        !kb_view_of(&view, &request->record, seat, error))
        return false;
    bool described = describe(request, &view, error);
    kb_view_free(&view);
    return described;
}

const kb_request_kind kb_state_request = {"state", {"record", "seat"}, answer};
