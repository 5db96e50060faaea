// Errors are a code and one line of text. A function that can fail returns false or NULL and
// fills in the caller's kb_error, in the language that the caller has set in it.
#pragma once

#include "base/lang.h"
#include <stdbool.h>

typedef enum {
    KB_OK,
    KB_BAD_INPUT, // the user can mend it by typing something else
    KB_FAILED,    // memory, files, outside programs
} kb_status;

typedef struct {
    kb_lang lang;
    kb_status status;
    char message[400];
} kb_error;

// Translates `format`. The message is always one line of valid UTF-8, cut short if need be.
__attribute__((format(printf, 3, 4))) void kb_error_set(kb_error *error, kb_status status,
                                                        const char *format, ...);

// Puts a place, such as "line 3", in front of the message.
__attribute__((format(printf, 2, 3))) void kb_error_place(kb_error *error, const char *format, ...);

// Ends the macros below. With a bare `false`, the compiler would warn wherever their value is
// unused.
static inline bool kb_false(void) {
    return false;
}

// Each sets the error and evaluates to false, so that a caller can `return kb_refuse(error,
// "...")`.
#define kb_refuse(error, ...) (kb_error_set(error, KB_BAD_INPUT, __VA_ARGS__), kb_false())
#define kb_fail(error, ...) (kb_error_set(error, KB_FAILED, __VA_ARGS__), kb_false())
#define kb_at(error, ...) (kb_error_place(error, __VA_ARGS__), kb_false())
#define kb_no_memory(error) kb_fail(error, "out of memory")
