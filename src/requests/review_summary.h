// The totals of a review as JSON.
#pragma once

#include "coach/review_summary.h"
#include <jansson.h>

// NULL if there is no memory.
json_t *kb_json_summary(const kb_review *review, kb_lang lang);
