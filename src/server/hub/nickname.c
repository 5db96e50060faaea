#include "server/hub/nickname.h"

#include <stdlib.h>
#include <utf8proc.h>

// Line breaks and changes of writing direction would disturb the text around a line.
static bool is_layout_control(utf8proc_int32_t code) {
    const utf8proc_property_t *it = utf8proc_get_property(code);
    return it->category == UTF8PROC_CATEGORY_CC || it->category == UTF8PROC_CATEGORY_ZL ||
           it->category == UTF8PROC_CATEGORY_ZP || (code >= 0x202a && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The bytes of at most so many characters, up to the first layout control.
static int plain_length(const char *text, int most) {
    const char *at = text;
    for (utf8proc_int32_t code; *at && most > 0; most--) {
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, -1, &code);
        if (size < 0 || is_layout_control(code))
            break;
        at += size;
    }
    return (int)(at - text);
}

bool kb_read_line_of_text(const kb_call *call, const char *key, int most, char *line) {
    const json_t *field = kb_request_field(&call->request, key);
    if (!json_is_string(field))
        return !field;
    kb_text copy = {0};
    kb_text_add(&copy, "%s", json_string_value(field));
    const char *trimmed = copy.chars ? kb_trim(copy.chars) : "";
    int length = plain_length(trimmed, most);
    bool ok = !trimmed[length];
    if (ok)
        memcpy(line, trimmed, (size_t)length + 1);
    kb_text_free(&copy);
    return ok;
}

bool kb_read_nickname(const kb_call *call, char *nickname, kb_error *error) {
    return kb_read_line_of_text(call, "nickname", KB_MAX_NICKNAME, nickname) ||
           kb_refuse(error, "a nickname is one line of at most %d characters", KB_MAX_NICKNAME);
}

static bool looks_like(const char *folded, const char *other) {
    char *other_folded = kb_fold(other, &(kb_error){0});
    bool same = folded && other_folded && strcmp(folded, other_folded) == 0;
    free(other_folded);
    return same;
}

static bool is_taken(const kb_room *room, const kb_stored_room *stored, const char *person,
                     const char *nickname) {
    char *folded = kb_fold(nickname, &(kb_error){0});
    bool taken = false;
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        taken = taken || (strcmp(stored->seats[seat].person, person) != 0 &&
                          looks_like(folded, stored->seats[seat].nickname));
    const kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        taken = taken || (client->seat == KB_NOBODY && strcmp(client->person, person) != 0 &&
                          looks_like(folded, client->shown));
    }
    free(folded);
    return taken;
}

void kb_make_nickname_distinct(const kb_room *room, const kb_stored_room *stored,
                               const char *person, char *nickname) {
    char wanted[KB_NICKNAME_SIZE];
    KB_SET_TEXT(wanted, nickname);
    int kept = plain_length(wanted, KB_MAX_NICKNAME - (int)strlen(" 99"));
    for (int n = 2; *wanted && n < 100 && is_taken(room, stored, person, nickname); n++)
        snprintf(nickname, KB_NICKNAME_SIZE, "%.*s %d", kept, wanted, n);
}
