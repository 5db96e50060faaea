// Lines of the engine protocol.
#include "check.h"
#include "requests/requests.h"

enum { DECODING = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES };

static void check_reply(const char *line, size_t length, const char *text) {
    REQUIRE(text && !strchr(text, '\n'));
    json_t *request = json_loadb(line, length, DECODING, NULL);
    json_t *reply = json_loads(text, DECODING, NULL);
    REQUIRE(json_is_object(reply));
    const json_t *id = json_object_get(request, "id");
    REQUIRE(!id || json_equal(id, json_object_get(reply, "id")));
    const char *record_text = json_string_value(json_object_get(reply, "record"));
    if (record_text) {
        kb_record record;
        REQUIRE(kb_record_read(&record, record_text, &(kb_error){0}));
        kb_record_free(&record);
    }
    json_decref(reply);
    json_decref(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Its host reads no file and starts no program, and every search ends as soon as it can.
    static const atomic_bool stop = true;
    kb_responder responder = {.host = {.threads = 1}, .stop = &stop};
    for (size_t at = 0, length; at < size; at += length + 1) {
        const char *line = (const char *)data + at, *end = memchr(line, '\n', size - at);
        length = end ? (size_t)(end - line) : size - at;
        char *reply = kb_respond_line(&responder, line, length);
        check_reply(line, length, reply);
        free(reply);
    }
    kb_responder_free(&responder);
    return 0;
}
