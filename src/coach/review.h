// A review of one seat's choices in a game. Its effort is counted and not timed, so a seed repeats
// it on any number of threads, unless the machine is so slow that the time limit cuts in.
#pragma once

#include "coach/review_summary.h"

#define KB_REVIEW_MS 8000
#define KB_MAX_REVIEW_MS 3600000

typedef struct {
    int seat;
    int from;             // choices among the first so many moves are left out
    int ms;               // no more work starts after this time; 0 for KB_REVIEW_MS
    const bool *left_out; // by ply, for moves that the person did not choose; may be NULL
    uint64_t seed;
    const kb_host *host;
    const atomic_bool *stop; // ends it early, as the time limit does; may be NULL
} kb_review_ask;

// Refuses if the record never shows the seat's hand. After a failure there is nothing to free.
bool kb_review_game(kb_review *review, const kb_record *record, const kb_review_ask *ask,
                    kb_error *error);
void kb_review_free(kb_review *review);

// The seat whose hand the record shows, if there is just one; else KB_NOBODY.
int kb_shown_seat(const kb_record *record);

// The review as text: a row for each choice or, if `brief`, for each marked one, then a summary.
void kb_review_write(const kb_review *review, const kb_game *game, const kb_style *style,
                     bool brief, kb_text *out);

// A line that warns of a marked move without giving the best one away.
void kb_verdict_warn(const kb_verdict *verdict, const kb_game *game, const kb_style *style,
                     kb_text *out);
