#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

// Messages quote users' text, which may hold line ends, terminal escapes or broken UTF-8.
static void make_printable(char *message) {
    while (*message) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)message, -1, &code);
        if (length < 0)
            *message++ = '?';
        else if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            memset(message, ' ', (size_t)length);
        else
            message += length;
    }
}

void kb_error_set(kb_error *error, kb_status status, const char *format, ...) {
    char message[sizeof error->message]; // an argument may be the old message
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, kb_tr(error->lang, format), arguments);
    va_end(arguments);
    make_printable(message);
    memcpy(error->message, message, sizeof message);
    error->status = status;
}

void kb_error_place(kb_error *error, const char *format, ...) {
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, kb_tr(error->lang, format), arguments);
    va_end(arguments);
    kb_error_set(error, error->status, KB_TR("%s: %s"), place, error->message);
}
