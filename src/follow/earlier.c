#include "follow/earlier.h"

#include <string.h>

#define EARLIER_COMMENT "# earlier: "

bool kb_follow_next_part(const char **cursor, kb_text *part) {
    const char *comment = strstr(*cursor, EARLIER_COMMENT);
    if (!comment)
        return false;
    comment += strlen(EARLIER_COMMENT);
    *cursor = comment + strcspn(comment, "\r\n");
    kb_text_clear(part);
    kb_text_add(part, "%.*s", (int)(*cursor - comment), comment);
    return true;
}

bool kb_follow_keep_parts(const char *text, kb_text *comments) {
    kb_text part = {0};
    while (kb_follow_next_part(&text, &part) && !part.failed)
        kb_text_add(comments, EARLIER_COMMENT "%s\n", kb_text_string(&part));
    bool complete = !part.failed && !comments->failed;
    kb_text_free(&part);
    return complete;
}

size_t kb_follow_last_part(const kb_text *comments, size_t length, kb_text *part) {
    size_t start = length - 1;
    while (start && comments->chars[start - 1] != '\n')
        start--;
    kb_follow_next_part(&(const char *){comments->chars + start}, part);
    return start;
}
