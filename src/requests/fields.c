// Reading a request's fields.
#include "requests/kind.h"

#include "requests/language.h"

static const double EXACT_IN_A_DOUBLE = 0x1p53;

const json_t *kb_request_field(const kb_request *request, const char *key) {
    const json_t *field = json_object_get(request->fields, key);
    return json_is_null(field) ? NULL : field;
}

bool kb_request_text(const kb_request *request, const char *key, const char **value,
                     kb_error *error) {
    const json_t *field = kb_request_field(request, key);
    if (!field)
        return *value || kb_refuse(error, "the request needs \"%s\"", key);
    if (!json_is_string(field))
        return kb_refuse(error, "\"%s\" must be a string", key);
    *value = json_string_value(field);
    return strlen(*value) == json_string_length(field) ||
           kb_refuse(error, "\"%s\" holds a NUL character", key);
}

// Clients differ in how they send a whole number: 5, 5.0 and "5" are all read.
static bool read_whole(const json_t *field, uint64_t *number) {
    if (json_is_string(field))
        return strlen(json_string_value(field)) == json_string_length(field) &&
               kb_read_number(json_string_value(field), number);
    if (json_is_integer(field)) {
        *number = (uint64_t)json_integer_value(field);
        return json_integer_value(field) >= 0;
    }
    double real = json_real_value(field);
    if (!json_is_real(field) || real < 0 || real > EXACT_IN_A_DOUBLE || real != floor(real))
        return false;
    *number = (uint64_t)real;
    return true;
}

bool kb_request_int(const kb_request *request, const char *key, int min, int max, int *value,
                    kb_error *error) {
    const json_t *field = kb_request_field(request, key);
    uint64_t number;
    if (!field)
        return true;
    if (!read_whole(field, &number) || number < (uint64_t)min || number > (uint64_t)max)
        return kb_refuse(error, "\"%s\" must be a whole number from %d to %d", key, min, max);
    *value = (int)number;
    return true;
}

bool kb_request_flag(const kb_request *request, const char *key, bool *value, kb_error *error) {
    const json_t *field = kb_request_field(request, key);
    if (field && !json_is_boolean(field))
        return kb_refuse(error, "\"%s\" must be true or false", key);
    *value = field ? json_is_true(field) : *value;
    return true;
}

bool kb_request_seed(const kb_request *request, uint64_t *seed, kb_error *error) {
    const json_t *field = kb_request_field(request, "seed");
    if (field)
        return read_whole(field, seed) ||
               kb_refuse(error, "\"seed\" must be a whole number from 0 to 2^64 - 1");
    *seed = kb_seed_child(request->responder->seed, request->responder->seeds_used++);
    return true;
}

bool kb_request_bot_seed(const kb_request *request, uint64_t *seed, kb_error *error) {
    if (!kb_request_seed(request, seed, error))
        return false;
    *seed = kb_seed_for_bot(*seed);
    return true;
}

bool kb_request_seat(const kb_request *request, int *seat, kb_error *error) {
    int typed = *seat + 1;
    if (!kb_request_int(request, "seat", 1, request->record.setup.options.seats, &typed, error))
        return false;
    *seat = typed - 1;
    return true;
}

kb_bot *kb_request_bot(const kb_request *request, kb_error *error) {
    const char *spec = "expert";
    if (!kb_request_text(request, "bot", &spec, error))
        return NULL;
    return kb_responder_bot(request->responder, spec, &request->record.setup, error);
}

bool kb_request_lang(const kb_request *request, kb_error *error) {
    const char *code = kb_lang_code(error->lang);
    return kb_request_text(request, "lang", &code, error) &&
           kb_read_lang(code, &error->lang, error);
}

bool kb_kind_has_field(const kb_request_kind *kind, const char *key) {
    for (int i = 0; kind->fields[i]; i++)
        if (strcmp(key, kind->fields[i]) == 0)
            return true;
    return strcmp(key, "id") == 0 || strcmp(key, "do") == 0 || strcmp(key, "lang") == 0;
}

// A misspelt field that was ignored would change the answer silently.
bool kb_request_check_fields(const kb_request *request, const kb_request_kind *kind,
                             kb_error *error) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)request->fields, key, value) {
        if (!kb_kind_has_field(kind, key))
            return kb_refuse(error, "%s has no field \"%.40s\"", kind->name, key);
    }
    return true;
}
