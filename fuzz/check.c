#include "check.h"

#include <stdio.h>
#include <utf8proc.h>

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

char *text_of(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    return text;
}

bool accepted(bool ok, const kb_error *error) {
    if (ok)
        return true;
    REQUIRE(error->status != KB_OK && error->message[0]);
    for (const char *at = error->message; *at;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
        REQUIRE(size > 0 && code >= ' ');
        at += size;
    }
    return false;
}

void require_same_text(kb_text first, kb_text second) {
    bool same = strcmp(kb_text_string(&first), kb_text_string(&second)) == 0;
    if (!same)
        fprintf(stderr, "%s\ndiffers from\n%s\n", kb_text_string(&first), kb_text_string(&second));
    REQUIRE(same);
    kb_text_free(&first);
    kb_text_free(&second);
}

kb_text written(const kb_record *record) {
    kb_text text = {0};
    kb_record_write(record, &text);
    return text;
}

void check_reads_back(const kb_record *record) {
    kb_text text = written(record);
    kb_error error = {0};
    kb_record again;
    if (!kb_record_read(&again, kb_text_string(&text), &error))
        fprintf(stderr, "%s\nis refused: %s\n", kb_text_string(&text), error.message);
    REQUIRE(error.status == KB_OK);
    REQUIRE(again.count == record->count && kb_record_turn(&again) == kb_record_turn(record));
    require_same_text(text, written(&again));
    kb_record_free(&again);
}
