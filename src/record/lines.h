// Cuts the text of a record into its `key: value` lines.
#pragma once

#include "interface/notation.h"

typedef struct {
    char *text;      // folded; the fields point into it
    kb_field *items; // a line with no key, before the first that has one, has a NULL value
    int count;
} kb_lines;

// Free `lines` whether or not this succeeds.
bool kb_lines_read(kb_lines *lines, const char *text, kb_error *error);
void kb_lines_free(kb_lines *lines);

// The first line with that key, or NULL.
const kb_field *kb_lines_find(const kb_lines *lines, const char *key);
