#include "cli/record_comments.h"

#include "interface/game.h"
#include <string.h>

int kb_seat_from_comment(const char *text) {
    const char *comment = strstr(text, KB_SEAT_COMMENT);
    int seat = comment ? comment[strlen(KB_SEAT_COMMENT)] - '1' : KB_NOBODY;
    return seat >= 0 && seat < KB_MAX_SEATS ? seat : KB_NOBODY;
}
