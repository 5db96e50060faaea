// The comments that `play` and `follow` add to the records that they save.
#pragma once

// Without this comment, a game left on a bot's turn would go on from the bot's seat.
#define KB_SEAT_COMMENT "# played from seat "
// Marks a file that `follow` wrote, which holds only what one seat saw.
#define KB_FOLLOWED_COMMENT "# followed:"

// The seat that the record's KB_SEAT_COMMENT names, or KB_NOBODY.
int kb_seat_from_comment(const char *text);
