// Results and evaluations for two-player games that end in a win, a draw or a loss.
#pragma once

#include "interface/display.h"
#include <math.h>

// The lead of a seat that is sure to win.
#define KB_WINNING_LEAD 24.0F

// `winner` is KB_NOBODY in a draw.
KB_INLINE void kb_two_player_result(int winner, kb_result *result) {
    float points = (float)((winner == 0) - (winner == 1));
    *result = (kb_result){.score = {0.5F + points / 2, 0.5F - points / 2},
                          .points = {points, 0 - points}};
}

// Both seats' scores, given by how much `seat` leads: 0 is level, and a lead of 1 scores 0.75.
static inline void kb_two_player_scores(int seat, float lead, float *scores) {
    scores[seat] = 0.5F + 0.5F * lead / (1 + fabsf(lead));
    scores[1 - seat] = 1 - scores[seat];
}
