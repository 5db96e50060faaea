#include "follow/saving.h"

#include "follow/entries.h"
#include <stdlib.h>

#define WAITING_COMMENT "# waiting: "
// In a file of 0.1.0, the cards on the table that had not entered the record, as a typed line.
#define OUT_OF_TURN_COMMENT "# out of turn: "

static bool read_out_of_turn(kb_follower *follower, const char *text, kb_error *error) {
    const char *comment = strstr(text, OUT_OF_TURN_COMMENT);
    if (!comment)
        return true;
    comment += strlen(OUT_OF_TURN_COMMENT);
    char *line = strndup(comment, strcspn(comment, "\r\n"));
    bool ok = line ? kb_follow_input(follower, line, error) : kb_no_memory(error);
    free(line);
    return ok;
}

static void write_waiting(const kb_follower *follower, kb_text *out) {
    for (int i = follower->entries.made; i < kb_follow_listed(follower); i++) {
        const char *line = kb_follow_string(follower, follower->entries.items[i].line);
        kb_text_add(out, WAITING_COMMENT "%.*s\n", (int)strcspn(line, "\r\n"), line);
    }
}

static bool read_waiting(kb_follower *follower, const char *text, kb_error *error) {
    bool ok = true;
    while (ok && (text = strstr(text, WAITING_COMMENT))) {
        text += strlen(WAITING_COMMENT);
        size_t length = strcspn(text, "\r\n");
        char *typed = strndup(text, length);
        char *folded = typed ? kb_fold(typed, error) : NULL;
        ok = typed ? folded && kb_follow_set_aside(follower, kb_trim(folded), false, error)
                   : kb_no_memory(error);
        free(folded);
        free(typed);
        text += length;
    }
    return ok;
}

bool kb_follow_open_from(kb_follower *follower, const char *text, int seat, kb_error *error) {
    return kb_follow_open_record(follower, text, seat, error) &&
           read_out_of_turn(follower, text, error) && read_waiting(follower, text, error);
}

void kb_follow_write(const kb_follower *follower, kb_text *out) {
    kb_record_write(&follower->now.record, out);
    kb_text_add(out, "%.*s", (int)follower->now.earlier, kb_text_string(&follower->earlier));
    write_waiting(follower, out);
}
