// Spec strings, such as `durak:transfer=on,players=3` and `uct:c=1.2`. A table of options says
// how each value is read, and where in the caller's struct it goes.
#pragma once

#include "base/text.h"

#define KB_OPTION_TEXT_SIZE 512
#define KB_OPTION_LIST_SIZE 8

typedef struct {
    uint8_t count, items[KB_OPTION_LIST_SIZE];
} kb_option_list;

typedef enum {
    KB_OPTION_INT,    // int, from min to max
    KB_OPTION_REAL,   // double, from min to max
    KB_OPTION_CHOICE, // int: the index of one of `words`
    KB_OPTION_FLAGS,  // int: a bit for each of `words`, typed joined by +
    KB_OPTION_LIST,   // kb_option_list: numbers from min to max, typed joined by -
    KB_OPTION_TEXT,   // char[KB_OPTION_TEXT_SIZE], as typed
} kb_option_kind;

// A table ends with a NULL name.
typedef struct {
    const char *name;
    kb_option_kind kind;
    size_t offset;
    int min, max;
    const char *words; // such as "off|on|later"
} kb_option;

// Whether the part of `spec` before its colon is `name`, in any letter case.
bool kb_spec_is(const char *spec, const char *name);

// Reads the part of `spec` after its colon into `values`, which holds the defaults.
bool kb_spec_read(const char *spec, const kb_option *table, void *values, kb_error *error);

// Writes one option's value as a spec has it.
void kb_option_write(const kb_option *option, const void *value, kb_text *out);

// Writes `name` and each option whose value differs from that in `defaults`.
void kb_spec_write(const char *name, const kb_option *table, const void *values,
                   const void *defaults, kb_text *out);
