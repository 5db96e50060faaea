#include "record/lines.h"

#include "record/record.h"
#include <stdlib.h>

// A key ends at a colon or, if it is one plain word, also at `=` or a tab.
static char *find_separator(char *line) {
    char *end = line + strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789");
    char *next = end + strspn(end, " \t");
    if (end > line && *next == '=')
        return next;
    if (end > line && *next != ':' && *end == '\t')
        return end;
    return strchr(line, ':');
}

static void drop_spaces(char *key) {
    char *to = key;
    for (; *key; key++)
        if (*key != ' ' && *key != '\t')
            *to++ = *key;
    *to = '\0';
}

static bool add_line(kb_lines *lines, char *line, int number, kb_error *error) {
    char *separator = find_separator(line);
    if (!separator && lines->count > 0 && lines->items[lines->count - 1].value) {
        kb_refuse(error, "\"%.40s\" is not of the form key: value", line);
        return kb_at(error, "line %d", number);
    }
    if (separator) {
        *separator = '\0';
        drop_spaces(line);
    }
    lines->items[lines->count++] =
        (kb_field){line, separator ? kb_trim(separator + 1) : NULL, number};
    return true;
}

// Cuts off one text line, which LF, CRLF or CR ends, and drops its comment.
static char *next_text_line(char **rest) {
    const char *end = *rest + strcspn(*rest, "\r\n");
    bool crlf = end[0] == '\r' && end[1] == '\n';
    char *line = kb_split(rest, "\r\n");
    if (crlf)
        ++*rest;
    return kb_split(&line, "#");
}

bool kb_lines_read(kb_lines *lines, const char *text, kb_error *error) {
    *lines = (kb_lines){0};
    if (strnlen(text, KB_MAX_RECORD_BYTES + 1) > KB_MAX_RECORD_BYTES)
        return kb_refuse(error, "a record holds at most %d bytes", KB_MAX_RECORD_BYTES);
    lines->text = kb_fold(text, error);
    if (!lines->text)
        return false;
    size_t most = 1;
    for (const char *c = lines->text; (c = strpbrk(c, ";\r\n")); c++)
        most++;
    lines->items = malloc(most * sizeof *lines->items);
    if (!lines->items)
        return kb_no_memory(error);
    char *rest = lines->text;
    for (int number = 1; rest; number++) {
        for (char *parts = next_text_line(&rest); parts;) {
            char *line = kb_split(&parts, ";");
            if (*line && !add_line(lines, line, number, error))
                return false;
        }
    }
    return true;
}

void kb_lines_free(kb_lines *lines) {
    free(lines->text);
    free(lines->items);
}

const kb_field *kb_lines_find(const kb_lines *lines, const char *key) {
    for (int i = 0; i < lines->count; i++)
        if (lines->items[i].value && strcmp(lines->items[i].key, key) == 0)
            return &lines->items[i];
    return NULL;
}
