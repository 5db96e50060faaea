// What the small games share: two seats, and a win, a draw or a loss.
#pragma once

#include "interface/display.h"

// The lead of a seat that is sure to win.
#define KB_DUEL_WON 24.0F

// A member of a set that is not empty, uniformly.
KB_INLINE int kb_duel_pick(uint64_t set, kb_rng *rng) {
    return kb_nth(set, kb_rng_below(rng, kb_popcount(set)));
}

// `winner` is KB_NOBODY in a draw.
KB_INLINE void kb_duel_result(int winner, kb_result *result) {
    float points = (float)((winner == 0) - (winner == 1));
    *result = (kb_result){.score = {0.5F + points / 2, 0.5F - points / 2},
                          .points = {points, 0 - points}};
}

// Both seats' scores, given by how much `seat` leads: 0 is level, and a lead of 1 scores 0.75.
void kb_duel_scores(int seat, float lead, float *scores);

// On a board whose cells hold seats: `X`, `O`, or `.` for KB_NOBODY.
char kb_duel_mark(int seat);
void kb_duel_write_mark(int seat, const kb_style *style, kb_text *out);

// A line that says who plays which mark.
void kb_duel_write_players(const char *const *names, const kb_style *style, kb_text *out);

// The fields of the `state` reply for a board of marks, row by row, on which `run` in a line win.
json_t *kb_duel_describe(const char *marks, int rows, int columns, int run);
