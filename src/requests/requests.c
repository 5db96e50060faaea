#include "requests/kind.h"

static const kb_request_kind *const kinds[] = {
    &kb_moves_request,  &kb_view_request,   &kb_analyse_request, &kb_solve_request,
    &kb_new_request,    &kb_play_request,   &kb_state_request,   &kb_hint_request,
    &kb_review_request, &kb_follow_request, &kb_puzzle_request,  &kb_pack_request,
    &kb_rewind_request, &kb_games_request,
};

void kb_responder_free(kb_responder *responder) {
    kb_bot_close(responder->bot);
    responder->bot = NULL;
    kb_text_free(&responder->bot_key);
}

static const char *const codes[] = {[KB_ENGLISH] = "en", [KB_RUSSIAN] = "ru", [KB_CHINESE] = "zh"};

bool kb_read_lang(const char *code, kb_lang *lang, kb_error *error) {
    for (int i = 0; i < KB_COUNT(codes); i++)
        if (strcmp(code, codes[i]) == 0) {
            *lang = (kb_lang)i;
            return true;
        }
    return kb_refuse(error, "\"lang\" must be \"en\", \"ru\" or \"zh\"");
}

bool kb_request_lang(const kb_request *request, kb_error *error) {
    const char *code = codes[error->lang];
    return kb_request_text(request, "lang", &code, error) &&
           kb_read_lang(code, &error->lang, error);
}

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

static bool has_field(const kb_request_kind *kind, const char *key) {
    for (int i = 0; kind->fields[i]; i++)
        if (strcmp(key, kind->fields[i]) == 0)
            return true;
    return strcmp(key, "id") == 0 || strcmp(key, "do") == 0 || strcmp(key, "lang") == 0;
}

// A misspelt field that was ignored would change the answer without a word.
bool kb_request_check_fields(const kb_request *request, const kb_request_kind *kind,
                             kb_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)request->fields, key, value) {
        if (!has_field(kind, key))
            return kb_refuse(error, "%s has no field \"%.40s\"", kind->name, key);
    }
    return true;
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
           (!has_field(kind, "record") || read_record(request, error)) &&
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
