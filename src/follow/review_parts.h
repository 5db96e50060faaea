// A review of a whole saved game. One that 0.1.0 followed may have earlier parts: see earlier.h.
#pragma once

#include "coach/review.h"

#define KB_MAX_EARLIER_PARTS 100

// Called with each part in turn; the last is `record` itself.
typedef bool kb_part_reviewed(void *context, const kb_record *part, const kb_review *review,
                              kb_error *error);

// `record` was read from `text`. The parts share the time limit, by their numbers of moves.
bool kb_review_parts(const char *text, const kb_record *record, const kb_review_ask *ask,
                     kb_part_reviewed *reviewed, void *context, kb_error *error);
