#include "server/hub/message.h"

#include <string.h>

#define MAX_ID_BYTES 100

static bool is_good_id(const json_t *id) {
    return !json_is_array(id) && !json_is_object(id) && json_string_length(id) <= MAX_ID_BYTES;
}

static json_t *read_id(const char *text, size_t length) {
    enum { FLAGS = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL };
    json_t *id = json_loadb(text, length, FLAGS, NULL);
    id = id ? id : json_loadb(text, length, FLAGS | JSON_DECODE_INT_AS_REAL, NULL);
    if (is_good_id(id))
        return id;
    json_decref(id);
    return NULL;
}

// The outermost object's `id`, in a text that jansson refuses for what stands elsewhere.
static json_t *salvage_id(const char *text, size_t length) {
    int depth = 0;
    bool after_id = false;
    for (size_t at = 0; at < length; at++) {
        if (text[at] == ':' && after_id && depth == 1)
            return read_id(text + at + 1, length - at - 1);
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        if (text[at] != '"')
            continue;
        after_id = length - at >= 4 && memcmp(text + at, "\"id\"", 4) == 0;
        for (at++; at < length && text[at] != '"'; at++)
            at += text[at] == '\\';
    }
    return NULL;
}

bool kb_message_read(const char *text, size_t length, json_t **message, kb_error *error) {
    json_error_t why;
    *message = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &why);
    if (!*message) {
        *message = json_pack("{so*}", "id", salvage_id(text, length));
        return json_error_code(&why) == json_error_null_character
                   ? kb_refuse(error, "the message holds a NUL character")
                   : kb_refuse(error, "bad JSON at byte %d: %s", why.position, why.text);
    }
    bool object = json_is_object(*message);
    if (object && is_good_id(json_object_get(*message, "id")))
        return true;
    json_decref(*message);
    *message = NULL;
    return object ? kb_refuse(error, "\"id\" must be a number, or a string of at most %d bytes",
                              MAX_ID_BYTES)
                  : kb_refuse(error, "a request must be a JSON object");
}
