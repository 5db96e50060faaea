// `new`: the record of a fresh game.
#include "requests/kind.h"

#include "games/registry.h"

// `after` is the record of the game before at the same table.
static bool follow_last_game(kb_request *request, kb_error *error) {
    const char *text = NULL;
    kb_record last;
    if (!kb_request_field(request, "after"))
        return true;
    if (!kb_request_text(request, "after", &text, error))
        return false;
    bool ok =
        kb_record_read(&last, text, error) && kb_record_succeed(&request->record, &last, error);
    kb_record_free(&last);
    return ok || kb_at(error, "\"after\"");
}

static bool answer(kb_request *request, kb_error *error) {
    const char *spec = NULL;
    uint64_t seed;
    kb_setup setup;
    if (!kb_request_text(request, "game", &spec, error) ||
        !kb_request_seed(request, &seed, error) || !kb_setup_from_spec(spec, &setup, error) ||
        !kb_record_deal(&request->record, &setup, seed, error) || !follow_last_game(request, error))
        return false;
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_new_request = {"new", {"game", "seed", "after"}, answer};
