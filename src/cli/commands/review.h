// For the commands that show a review.
#pragma once

#include "coach/review.h"

// Reviews the record and prints the result, as kb_review_write words it.
bool kb_print_review(const kb_record *record, const kb_review_ask *ask, const kb_style *style,
                     bool brief, kb_error *error);
