// Building strings, and taking typed ones apart.
#pragma once

#include "base/error.h"
#include <stddef.h>
#include <stdint.h>

#define KB_MAX_MARKS 100 // combining marks in a row

// A string that grows. Start it as {0}. Running out of memory sets `failed` and drops what
// follows, so a writer checks once, at the end.
typedef struct {
    char *chars;
    size_t length, capacity;
    bool failed;
} kb_text;

__attribute__((format(printf, 2, 3))) void kb_text_add(kb_text *text, const char *format, ...);
const char *kb_text_string(const kb_text *text); // never NULL
void kb_text_clear(kb_text *text);
void kb_text_free(kb_text *text);

// A copy in the one form that parsers read: lower case, full-width forms made plain, and no
// invisible characters (NFKC case folding). The caller frees it.
char *kb_fold(const char *typed, kb_error *error);

// Cuts the spaces off both ends, in place.
char *kb_trim(char *string);

// Cuts off and returns, trimmed, what comes before the first of `separators`. After the last
// piece *rest is NULL.
char *kb_split(char **rest, const char *separators);

// If *cursor starts with `word`, moves past it.
bool kb_skip(const char **cursor, const char *word);

// Reads a string of digits and nothing else.
bool kb_read_number(const char *string, uint64_t *number);

// The columns that the first `length` bytes take on a terminal. Colours take none.
int kb_columns(const char *text, size_t length);
