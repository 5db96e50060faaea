#include "base/text.h"

#include "base/bits.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define FOLDING (UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)
#define MOST_PARTS 18 // the most code points that one character decomposes into

static bool reserve(kb_text *text, size_t more) {
    if (text->length + more < text->capacity)
        return true;
    size_t capacity = 2 * (text->length + more) + 64;
    char *chars = realloc(text->chars, capacity);
    if (!chars)
        return false;
    text->chars = chars;
    text->capacity = capacity;
    return true;
}

static void add_plain(kb_text *text, const char *string) {
    size_t length = strlen(string);
    text->failed = text->failed || !reserve(text, length);
    if (text->failed)
        return;
    memcpy(text->chars + text->length, string, length + 1);
    text->length += length;
}

// Most calls only copy a string, and printf is many times slower at that.
void kb_text_add(kb_text *text, const char *format, ...) {
    va_list arguments;
    if (!strchr(format, '%') || strcmp(format, "%s") == 0) {
        va_start(arguments, format);
        add_plain(text, format[0] == '%' ? va_arg(arguments, const char *) : format);
        va_end(arguments);
        return;
    }
    char small[128];
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    text->failed = text->failed || length < 0 || !reserve(text, (size_t)length);
    if (text->failed)
        return;
    va_start(arguments, format);
    if (length < (int)sizeof small)
        memcpy(text->chars + text->length, small, (size_t)length + 1);
    else
        vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    text->length += (size_t)length;
}

const char *kb_text_string(const kb_text *text) {
    return text->length ? text->chars : "";
}

void kb_text_clear(kb_text *text) {
    text->length = 0;
    text->failed = false;
}

void kb_text_free(kb_text *text) {
    free(text->chars);
    *text = (kb_text){0};
}

// Folding sorts each run of combining marks, in a time that is the square of its length.
static bool has_too_many_marks(const char *typed) {
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)typed;
    utf8proc_int32_t code, parts[MOST_PARTS];
    int run = 0;
    for (utf8proc_ssize_t size; *at && (size = utf8proc_iterate(at, -1, &code)) > 0; at += size) {
        utf8proc_ssize_t count = utf8proc_decompose_char(code, parts, MOST_PARTS, FOLDING, NULL);
        for (int i = 0; i < kb_min((int)count, MOST_PARTS); i++)
            run = utf8proc_get_property(parts[i])->combining_class ? run + 1 : 0;
        if (run > KB_MAX_MARKS)
            return true;
    }
    return false;
}

char *kb_fold(const char *typed, kb_error *error) {
    if (has_too_many_marks(typed)) {
        kb_refuse(error, "a letter holds at most %d accents", KB_MAX_MARKS);
        return NULL;
    }
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)typed);
    if (!folded)
        kb_refuse(error, "the text is not UTF-8");
    return folded;
}

char *kb_trim(char *string) {
    static const char spaces[] = " \t\r\n\v\f";
    string += strspn(string, spaces);
    size_t length = strlen(string);
    while (length > 0 && strchr(spaces, string[length - 1]))
        string[--length] = '\0';
    return string;
}

char *kb_trim_stop(char *string) {
    static const char wide_stop[] = "。";
    size_t length = strlen(string), wide = sizeof wide_stop - 1;
    if (length > wide && strcmp(string + length - wide, wide_stop) == 0)
        string[length - wide] = '\0';
    else if (length > 1 && string[length - 1] == '.' && string[length - 2] != '.')
        string[length - 1] = '\0';
    return kb_trim(string);
}

static char *cut_piece(char **rest, size_t length) {
    char *piece = *rest, *end = piece + length;
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    return kb_trim(piece);
}

char *kb_split(char **rest, const char *separators) {
    return cut_piece(rest, strcspn(*rest, separators));
}

// 1 if a bracket opens here, -1 if one closes, else 0.
static int bracket_step(const char *at) {
    if (strchr("[({", *at) || kb_skip(&at, "【"))
        return 1;
    return strchr("])}", *at) || kb_skip(&at, "】") ? -1 : 0;
}

size_t kb_item_length(const char *list, const char *separators) {
    const char *at = list;
    for (int depth = 0; *at && (depth > 0 || !strchr(separators, *at)); at++)
        depth += bracket_step(at);
    return (size_t)(at - list);
}

char *kb_split_item(char **rest) {
    return cut_piece(rest, kb_item_length(*rest, ","));
}

char *kb_unwrap_lists(char *list) {
    size_t length = strlen(list);
    if (*list != '[' || list[1 + strspn(list + 1, " ")] != '[' || list[length - 1] != ']' ||
        kb_item_length(list, ",") < length)
        return list;
    list[length - 1] = '\0';
    return list + 1;
}

bool kb_check_brackets(const char *typed, kb_error *error) {
    int depth = 0;
    for (const char *at = typed; *at && depth >= 0; at++)
        depth += bracket_step(at);
    return !depth || kb_refuse(error, "the brackets in \"%.40s\" do not pair up", typed);
}

bool kb_skip(const char **cursor, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*cursor, word, length) != 0)
        return false;
    *cursor += length;
    return true;
}

bool kb_read_number(const char *string, uint64_t *number) {
    if (*string < '0' || *string > '9')
        return false;
    char *end;
    errno = 0;
    *number = strtoull(string, &end, 10);
    return !*end && !errno;
}

int kb_columns(const char *text, size_t length) {
    int columns = 0;
    for (const char *end = text + length; text < end;) {
        utf8proc_int32_t code;
        int size = (int)utf8proc_iterate((const utf8proc_uint8_t *)text, end - text, &code);
        columns += size > 0 ? utf8proc_charwidth(code) : 1;
        text += *text == '\033' ? (int)strcspn(text, "m") + 1 : kb_max(size, 1);
    }
    return columns;
}
