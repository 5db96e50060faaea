#include "requests/requests.h"

#include "requests/kind.h"

static const kb_request_kind *const kinds[] = {
    &kb_moves_request,  &kb_view_request,   &kb_analyse_request, &kb_solve_request,
    &kb_new_request,    &kb_play_request,   &kb_state_request,   &kb_hint_request,
    &kb_review_request, &kb_follow_request, &kb_puzzle_request,  &kb_pack_request,
    &kb_rewind_request, &kb_games_request,  &kb_rate_request,    &kb_import_request,
};

static const kb_request_kind *find_kind(const kb_request *request, kb_error *error) {
    const char *name = NULL;
    if (!kb_request_text(request, "do", &name, error))
        return NULL;
    for (int i = 0; i < KB_COUNT(kinds); i++)
        if (strcmp(name, kinds[i]->name) == 0)
            return kinds[i];
    kb_text names = {0};
    for (int i = 0; i < KB_COUNT(kinds); i++)
        kb_text_add(&names, "%s%s", i ? ", " : "", kinds[i]->name);
    kb_refuse(error, "unknown request \"%.40s\"; \"do\" is one of: %s", name,
              kb_text_string(&names));
    kb_text_free(&names);
    return NULL;
}

static bool read_record(kb_request *request, kb_error *error) {
    const char *text = NULL;
    return kb_request_text(request, "record", &text, error) &&
           kb_record_read(&request->record, text, error);
}

static bool answer(kb_request *request, kb_error *error) {
    if (!json_is_object(request->fields))
        return kb_refuse(error, "a request must be a JSON object");
    const kb_request_kind *kind =
        kb_request_lang(request, error) ? find_kind(request, error) : NULL;
    return kind && kb_request_check_fields(request, kind, error) &&
           (!kb_kind_has_field(kind, "record") || read_record(request, error)) &&
           kind->answer(request, error) && (!request->out_of_memory || kb_no_memory(error));
}

json_t *kb_respond(kb_responder *responder, const json_t *request, kb_error *error) {
    kb_request current = {.responder = responder, .fields = request, .reply = json_object()};
    bool answered = answer(&current, error);
    kb_record_free(&current.record);
    if (answered)
        return current.reply;
    json_decref(current.reply);
    return NULL;
}
