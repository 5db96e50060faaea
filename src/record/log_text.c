#include "record/log_text.h"

#include "base/json.h"
#include "interface/logs.h"
#include <stdio.h>

#define FLAGS (JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL) // a bot's debug text may hold anything
#define BLANKS " \t\r\n"
#define LONGEST_CHARACTER 4 // in bytes: jansson stops before one that is cut in two

// No line of a record starts as an object does, or as a list of objects.
static bool opens_object(const char *at) {
    at += *at == '[' ? 1 + strspn(at + 1, BLANKS) : 0;
    return *at == '{' && strchr("\"}", at[1 + strspn(at + 1, BLANKS)]);
}

const char *kb_log_start(const char *text) {
    kb_skip(&text, "\xef\xbb\xbf"); // a byte order mark
    for (; *(text += strspn(text, BLANKS)); text += strcspn(text, "\r\n"))
        if (opens_object(text))
            return text;
    return NULL;
}

// How far a reader has come in the lists that are the object's members.
typedef struct {
    const char *key;   // of the latest member, at its opening quote
    int entry;         // from 1; 0 outside a list
    const char *whole; // the end of the last whole member or entry
    bool whole_entry;
} progress;

static progress scan(const char *at, const char *end) {
    progress found = {.key = at, .whole = at + 1};
    for (int depth = 0; at < end;) {
        char c = *at;
        if (c == '"' && depth == 1)
            found.key = at;
        at = c == '"' ? kb_json_past_string(at, end) : at + 1;
        bool closes = c == '}' || c == ']';
        depth += (c == '{' || c == '[') - closes;
        if (depth == 1 || (depth == 2 && (c == '[' || (c == ',' && found.entry))))
            found.entry = depth == 1 ? 0 : found.entry + 1;
        if ((closes || c == ',') && (depth == 1 || (depth == 2 && found.entry))) {
            found.whole = closes ? at : at - 1;
            found.whole_entry = depth == 2;
        }
    }
    return found;
}

static json_t *parse_whole_entries(const char *start, progress found) {
    kb_text mended = {0};
    kb_text_add(&mended, "%.*s%s}", (int)(found.whole - start), start,
                found.whole_entry ? "]" : "");
    json_t *log = kb_json_parse(kb_text_string(&mended), mended.length, FLAGS, NULL);
    kb_text_free(&mended);
    return log;
}

static json_t *parse_object(const char *start, const char *end, kb_error *error) {
    json_error_t why;
    json_t *log = kb_json_parse(start, (size_t)(end - start), FLAGS, &why);
    const char *stop = start + why.position;
    if (log && memchr(stop, '{', (size_t)(end - stop))) {
        json_decref(log);
        kb_refuse(error, "there are several logs here: give one at a time");
        return NULL;
    }
    if (log)
        return log;
    progress found = scan(start, stop);
    if (end - stop < LONGEST_CHARACTER && (log = parse_whole_entries(start, found)))
        return log;
    kb_refuse(error, "the log is not valid JSON: %s", why.text);
    char key[21];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(found.key + 1, "\""), found.key + 1);
    if (found.entry)
        kb_at_entry(error, key, (size_t)found.entry - 1);
    return NULL;
}

json_t *kb_log_parse(const char *start, kb_error *error) {
    const char *end = start + strlen(start);
    while (strchr(BLANKS "`", end[-1])) // or Markdown's fence
        end--;
    if (*start == '{')
        return parse_object(start, end, error);
    kb_refuse(error, "this is a list, but a log is one JSON object");
    return NULL;
}
