// `new`: the record of a fresh game, or of a given one with its unseen cards dealt.
#include "requests/kind.h"

#include "games/registry.h"
#include "record/complete.h"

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

// Where no cards can be dealt, the game `after` begins again.
static bool repeat_last_game(kb_request *request, const kb_setup *setup, kb_error *error) {
    const char *text = NULL;
    kb_record *last = &request->record;
    if (!kb_request_text(request, "after", &text, error))
        return false;
    if (!kb_record_read(last, text, error))
        return kb_at(error, "\"after\"");
    if (last->setup.game != setup->game || !kb_needs_hands(&last->setup))
        return kb_refuse(error, "the game before was another game, or had other seats");
    kb_record_rewind(last, 0);
    kb_reply_set(request, request->reply, "repeated", json_true());
    return true;
}

static bool deal(kb_request *request, uint64_t seed, kb_error *error) {
    const char *spec = NULL;
    kb_setup setup;
    if (!kb_request_text(request, "game", &spec, error) || !kb_setup_from_spec(spec, &setup, error))
        return false;
    if (kb_needs_hands(&setup) && kb_request_field(request, "after"))
        return repeat_last_game(request, &setup, error);
    return kb_record_deal(&request->record, &setup, seed, error) &&
           follow_last_game(request, error);
}

static bool complete(kb_request *request, uint64_t seed, kb_error *error) {
    const char *text = NULL;
    if (kb_request_field(request, "game") || kb_request_field(request, "after"))
        return kb_refuse(error, "\"from\" goes without \"game\" and \"after\"");
    return kb_request_text(request, "from", &text, error) &&
           kb_record_read_complete(&request->record, text, seed, error);
}

static bool answer(kb_request *request, kb_error *error) {
    uint64_t seed;
    if (!kb_request_seed(request, &seed, error) ||
        !(kb_request_field(request, "from") ? complete : deal)(request, seed, error))
        return false;
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_new_request = {"new", {"game", "seed", "after", "from"}, answer};
