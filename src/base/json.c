#include "base/json.h"

#include "base/text.h"
#include <string.h>

#define HUGE_EXPONENT 100000000 // far past a double's range, whatever the digits before it

const char *kb_json_past_string(const char *quote, const char *end) {
    const char *at = quote + 1;
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *past_digits(const char *at, const char *end) {
    while (at < end && *at >= '0' && *at <= '9')
        at++;
    return at;
}

// Moves past an exponent such as `e-3`, if there is one.
static int read_exponent(const char **at, const char *end) {
    if (end - *at < 2 || (**at != 'e' && **at != 'E'))
        return 0;
    bool negative = (*at)[1] == '-';
    const char *digit = *at + 1 + (negative || (*at)[1] == '+'), *last = past_digits(digit, end);
    int size = 0;
    if (digit < last)
        *at = last;
    for (; digit < last && size < HUGE_EXPONENT; digit++)
        size = size * 10 + *digit - '0';
    return negative ? -size : size;
}

// Writes the number whose digits start at `at` without its point, and returns its end. If it has
// no point, or is malformed there, it writes nothing.
static const char *write_without_point(const char *at, const char *end, kb_text *out) {
    const char *point = past_digits(at, end);
    if (point == end || *point != '.' || (*at == '0' && point > at + 1))
        return point;
    const char *fraction = point + 1, *last = past_digits(fraction, end), *after = last;
    if (last == fraction)
        return last;
    int exponent = read_exponent(&after, end) - (int)(last - fraction);
    while (*at == '0' && *fraction == '0' && fraction + 1 < last)
        fraction++;
    kb_text_add(out, "%.*s%.*se%d", *at == '0' ? 0 : (int)(point - at), at, (int)(last - fraction),
                fraction, exponent);
    return after;
}

typedef struct {
    const char *at, *end; // what has yet to be looked at
    kb_text number;
    const char *piece, *piece_end; // what has yet to be handed over
} reader;

static void next_piece(reader *r) {
    const char *start = r->at;
    kb_text_clear(&r->number);
    if (*start == '"')
        r->at = kb_json_past_string(start, r->end);
    else if (*start >= '0' && *start <= '9')
        r->at = write_without_point(start, r->end, &r->number);
    else
        r->at++;
    r->piece = r->number.length ? r->number.chars : start;
    r->piece_end = r->number.length ? r->piece + r->number.length : r->at;
}

static size_t fill(void *buffer, size_t room, void *context) {
    reader *r = context;
    size_t count = 0;
    while (count < room && (r->piece < r->piece_end || r->at < r->end)) {
        if (r->piece == r->piece_end)
            next_piece(r);
        ((char *)buffer)[count++] = *r->piece++;
    }
    return r->number.failed ? (size_t)-1 : count;
}

// The place in the text of a place in what jansson was given.
static int original_position(const char *text, reader *r, int position) {
    for (r->at = text; position > 0 && r->at < r->end;) {
        next_piece(r);
        position -= (int)(r->piece_end - r->piece);
    }
    return (int)(r->at - text) + (r->number.length || position > 0 ? 0 : position);
}

json_t *kb_json_parse(const char *text, size_t length, size_t flags, json_error_t *why) {
    if (!memchr(text, '.', length))
        return json_loadb(text, length, flags, why);
    reader r = {.at = text, .end = text + length};
    json_t *value = json_load_callback(fill, &r, flags, why);
    if (why)
        why->position = original_position(text, &r, why->position);
    kb_text_free(&r.number);
    return value;
}
