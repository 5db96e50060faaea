#include "record/lines.h"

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

// "hand 1" is hand1.
static char *join_seat(char *key) {
    char *gap = key + strcspn(key, " \t");
    char *seat = gap + strspn(gap, " \t");
    if (*seat >= '1' && *seat <= '9' && !seat[1])
        memmove(gap, seat, 2);
    return key;
}

// A list of moves that is empty so far, or ends in a comma, goes on in the next line.
static bool is_unfinished(const kb_field *last) {
    return strcmp(last->key, "moves") == 0 &&
           (!*last->value || last->value[strlen(last->value) - 1] == ',');
}

static bool add_line(kb_lines *lines, char *line, int number, kb_error *error) {
    kb_field *field = &lines->items[lines->count++];
    bool on_top = field == lines->items || !field[-1].value;
    char *separator = find_separator(line);
    *field = (kb_field){line, NULL, number};
    if (separator) {
        *separator = '\0';
        field->key = join_seat(kb_trim(line));
        // No key is of several words, but a title with a colon in it may be.
        field->value = on_top && strchr(field->key, ' ') ? NULL : kb_trim(separator + 1);
    } else if (!on_top && is_unfinished(field - 1)) {
        *field = (kb_field){"moves", line, number};
    } else if (!on_top) {
        kb_refuse(error, "\"%.40s\" is not of the form key: value", line);
        return kb_at(error, "line %d", number);
    }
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
            char *line = kb_trim_stop(kb_split(&parts, ";"));
            bool fence = strncmp(line, "```", 3) == 0; // around a record copied from Markdown
            if (*line && !fence && !add_line(lines, line, number, error))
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
