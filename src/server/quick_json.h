// Building and writing a snapshot's JSON, which is most of the work of a busy server. Most of that
// would go on malloc and on json_dumps' search for cycles.
#pragma once

#include <jansson.h>

// Lets jansson use the arena below. Call it before there are other threads.
void kb_quick_json_install(void);

// Until kb_quick_json_end, this thread's new values come from an arena. All of them must have been
// released by then. One thread at a time.
void kb_quick_json_begin(void);
void kb_quick_json_end(void);

// As kb_json_line, for a value with no `id`. The caller frees it.
char *kb_quick_json_line(json_t *value);
