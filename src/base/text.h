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

// Cuts a closing `.` or `。` off a trimmed string, in place. An ellipsis stays.
char *kb_trim_stop(char *string);

// The length of what comes before the first of `separators` that is not inside brackets.
size_t kb_item_length(const char *list, const char *separators);

// As kb_split at commas, but not at those inside brackets.
char *kb_split_item(char **rest);

// Takes the outer brackets off a list of lists, such as `[[3, 3], [4]]`, in place.
char *kb_unwrap_lists(char *list);

// Refuses a text whose brackets do not pair up.
bool kb_check_brackets(const char *typed, kb_error *error);

// If *cursor starts with `word`, moves past it.
bool kb_skip(const char **cursor, const char *word);

// Reads a string of digits and nothing else.
bool kb_read_number(const char *string, uint64_t *number);

// The columns that the first `length` bytes take on a terminal. Colours take none.
int kb_columns(const char *text, size_t length);
