// A review's verdicts and their totals, for one game or several.
#pragma once

#include "coach/explanation.h"
#include "coach/luck.h"

#define KB_MAX_KINDS 32 // of mistake, in all the games together

typedef struct {
    kb_mistake mistake;
    int count;
} kb_kind_count;

typedef struct {
    int seat;
    kb_verdict *choices; // in order; forced moves are left out
    int count;
    int hand_unknown; // choices left out because the seat's hand held a `?`
    int unreached;    // and because time ran out
    bool hurried;     // time ran out, so some marks may be missing
    int marks[KB_MARKS];
    int best_moves;
    float mean_loss;
    float accuracy;                    // the mean of the choices'; NAN if there are none
    kb_kind_count kinds[KB_MAX_KINDS]; // of the marked choices, the most frequent first
    int kind_count;
    bool has_luck; // the game is over, and the seat's first choice in it is judged
    kb_luck luck;
    const kb_verdict *turning_point; // the marked choice that cost most, or NULL
} kb_review;

// Drops the choices that were not judged, and fills in the review's totals.
void kb_review_sum_up(kb_review *review);

// Adds a review's totals to those of other games, which start as {0} and hold no choices. Luck is
// summed over the games that have it, and the means are over all the choices.
void kb_review_add(kb_review *totals, const kb_review *review);

void kb_review_write_totals(const kb_review *review, bool with_luck, kb_lang lang, kb_text *out);
