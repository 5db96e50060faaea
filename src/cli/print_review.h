// Printing a review, for `review` and `play`.
#pragma once

#include "coach/review.h"

// Prints what kb_review_write gives.
bool kb_print_review(const kb_review *review, const kb_game *game, const kb_style *style,
                     bool brief, kb_error *error);

// Reviews the record, and prints the result.
bool kb_review_and_print(const kb_record *record, const kb_review_ask *ask, const kb_style *style,
                         bool brief, kb_error *error);
