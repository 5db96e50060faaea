// A match's result for programs, with the fields that docs/researchers/arena.md lists.
#pragma once

#include "arena/match.h"
#include <jansson.h>

// What several matches may share: `version`, `game`, `seed` and `interrupted`.
json_t *kb_match_heading(const kb_match *match, bool interrupted);

// The other fields.
json_t *kb_match_json(const kb_match *match, const kb_tally *tally);

// Null for a number that is not finite, and for an empty string.
json_t *kb_json_finite(double value);
json_t *kb_json_words(const char *chars);
