#include "server/quick_json.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ARENA_BYTES (256 << 10) // what does not fit comes from malloc
#define FIRST_CAPACITY 4096

static alignas(max_align_t) char arena[ARENA_BYTES];
static size_t used;
static _Thread_local bool in_arena;

static void *allocate(size_t size) {
    if (!in_arena || size >= ARENA_BYTES - used)
        return malloc(size);
    void *block = arena + used;
    used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    return block;
}

static void release(void *block) {
    if ((uintptr_t)block - (uintptr_t)arena >= ARENA_BYTES)
        free(block);
}

void kb_quick_json_install(void) {
    json_set_alloc_funcs(allocate, release);
}

void kb_quick_json_begin(void) {
    used = 0;
    in_arena = true;
}

void kb_quick_json_end(void) {
    in_arena = false;
}

typedef struct {
    char *chars; // NULL once memory has run out
    size_t length, capacity;
} line;

static int put(const char *bytes, size_t count, void *to) {
    line *out = to;
    if (out->chars && out->length + count > out->capacity) {
        out->capacity = 2 * (out->length + count);
        char *larger = realloc(out->chars, out->capacity);
        if (!larger)
            free(out->chars);
        out->chars = larger;
    }
    if (out->chars)
        memcpy(out->chars + out->length, bytes, count);
    out->length += count;
    return 0;
}

static inline void put_char(line *out, char c) {
    if (out->chars && out->length < out->capacity)
        out->chars[out->length++] = c;
    else
        put(&c, 1, out);
}

// jansson has checked that it is UTF-8.
static void put_string(line *out, const char *text, size_t length) {
    static const char hex[] = "0123456789abcdef";
    put_char(out, '"');
    size_t from = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c >= ' ' && c != '"' && c != '\\')
            continue;
        put(text + from, i - from, out);
        put((char[]){'\\', 'u', '0', '0', hex[c / 16], hex[c % 16]}, 6, out);
        from = i + 1;
    }
    put(text + from, length - from, out);
    put_char(out, '"');
}

static void put_count(line *out, json_int_t count) {
    if (count >= 10)
        put_count(out, count / 10);
    put_char(out, (char)('0' + count % 10));
}

static void put_value(line *out, json_t *value);

static void put_object(line *out, json_t *object) {
    put_char(out, '{');
    for (void *at = json_object_iter(object); at;) {
        const char *key = json_object_iter_key(at);
        put_string(out, key, json_object_iter_key_len(at));
        put_char(out, ':');
        put_value(out, json_object_iter_value(at));
        at = json_object_iter_next(object, at);
        if (at)
            put_char(out, ',');
    }
    put_char(out, '}');
}

static void put_array(line *out, json_t *array) {
    put_char(out, '[');
    for (size_t i = 0, size = json_array_size(array); i < size; i++) {
        if (i)
            put_char(out, ',');
        put_value(out, json_array_get(array, i));
    }
    put_char(out, ']');
}

static void put_value(line *out, json_t *value) {
    const char *word = json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false";
    if (json_is_string(value))
        put_string(out, json_string_value(value), json_string_length(value));
    else if (json_is_object(value))
        put_object(out, value);
    else if (json_is_array(value))
        put_array(out, value);
    else if (json_is_integer(value) && json_integer_value(value) >= 0)
        put_count(out, json_integer_value(value));
    else if (json_is_number(value))
        json_dump_callback(value, put, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    else
        put(word, strlen(word), out);
}

char *kb_quick_json_line(json_t *value) {
    line out = {malloc(FIRST_CAPACITY), 0, FIRST_CAPACITY};
    put_value(&out, value);
    put_char(&out, '\0');
    return out.chars;
}
