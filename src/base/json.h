// Reading JSON alike in every locale.
#pragma once

#include <jansson.h>

// As json_loadb. jansson 2.14 asks localeconv() for the decimal point, whose answer any thread may
// overwrite, and aborts if that is wrong. So it is given numbers with no point: 1.5 as 15e-1.
json_t *kb_json_parse(const char *text, size_t length, size_t flags, json_error_t *why);

// Where the string that opens at `quote` ends: past its closing quote, or at `end`.
const char *kb_json_past_string(const char *quote, const char *end);
