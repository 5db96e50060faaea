// `new`: the record of a fresh game.
#include "requests/kind.h"

#include "games/registry.h"

static bool answer(kb_request *request, kb_error *error) {
    const char *spec = NULL;
    uint64_t seed;
    kb_setup setup;
    if (!kb_request_text(request, "game", &spec, error) ||
        !kb_request_seed(request, &seed, error) || !kb_setup_from_spec(spec, &setup, error) ||
        !kb_record_deal(&request->record, &setup, seed, error))
        return false;
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_new_request = {"new", {"game", "seed"}, answer};
