// The text of another program's JSON log.
#pragma once

#include "base/error.h"
#include <jansson.h>

// Where the JSON starts, below any title, or NULL if the text is no log.
const char *kb_log_start(const char *text);

// The object that starts there. Of one that is cut short it keeps the entries that are whole.
json_t *kb_log_parse(const char *start, kb_error *error);
