// Requests and replies as lines of text.
#include "base/json.h"
#include "requests/requests.h"

enum { DECODING = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES };

char *kb_json_line(const json_t *object) {
    // Fifteen digits print a rounded figure without noise, but an `id` may need all of its own.
    const json_t *id = json_object_get(object, "id");
    bool exact = json_is_real(id) || json_is_array(id) || json_is_object(id);
    return json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(exact ? 17 : 15));
}

// Seeds have 64 bits and jansson's integers 63, so the number that ends at `end` gets quotes.
static json_t *parse_with_quotes(const char *line, int length, int end) {
    int start = end;
    while (start > 0 && line[start - 1] >= '0' && line[start - 1] <= '9')
        start--;
    kb_text quoted = {0};
    kb_text_add(&quoted, "%.*s\"%.*s\"%.*s", start, line, end - start, line + start, length - end,
                line + end);
    json_t *request = kb_json_parse(kb_text_string(&quoted), quoted.length, DECODING, NULL);
    kb_text_free(&quoted);
    return request;
}

static json_t *parse(const char *line, size_t length, kb_error *error) {
    if (length > KB_MAX_REQUEST_BYTES) {
        kb_refuse(error, "the request is too long: the limit is %d bytes", KB_MAX_REQUEST_BYTES);
        return NULL;
    }
    json_error_t why;
    json_t *request = kb_json_parse(line, length, DECODING, &why);
    if (!request && json_error_code(&why) == json_error_numeric_overflow)
        request = parse_with_quotes(line, (int)length, why.position);
    if (!request && json_error_code(&why) == json_error_stack_overflow)
        kb_refuse(error, "the request is nested too deeply: the limit is a depth of %d",
                  JSON_PARSER_MAX_DEPTH);
    else if (!request)
        kb_refuse(error, "bad JSON at byte %d: %s", why.position, why.text);
    return request;
}

char *kb_respond_text(kb_responder *responder, const char *line, size_t length, kb_error *error) {
    json_t *request = parse(line, length, error);
    json_t *id = json_object_get(request, "id");
    json_t *body = request ? kb_respond(responder, request, error) : NULL;
    if (body)
        error->status = KB_OK;
    json_t *reply = body ? json_pack("{sO*}", "id", id)
                         : json_pack("{sO?ss}", "id", id, "error", error->message);
    char *text = !body || json_object_update(reply, body) == 0 ? kb_json_line(reply) : NULL;
    json_decref(reply);
    json_decref(body);
    json_decref(request);
    return text;
}

char *kb_respond_line(kb_responder *responder, const char *line, size_t length) {
    return kb_respond_text(responder, line, length, &(kb_error){0});
}
