// `pack`: the seats and the cards of a game under its house rules, before anything is dealt.
#include "requests/kind.h"

#include "games/registry.h"
#include "interface/hidden.h"

static bool answer(kb_request *request, kb_error *error) {
    const char *spec = NULL;
    kb_setup setup;
    if (!kb_request_text(request, "game", &spec, error) || !kb_setup_from_spec(spec, &setup, error))
        return false;
    uint8_t faces[KB_MAX_CARDS];
    int count = setup.game->cards ? setup.game->cards->pack(&setup.options, faces) : 0;
    kb_reply_set(request, request->reply, "cards",
                 kb_json_cards(request, setup.game, faces, count));
    kb_reply_set(request, request->reply, "seats", json_integer(setup.options.seats));
    return true;
}

const kb_request_kind kb_pack_request = {"pack", {"game"}, answer};
