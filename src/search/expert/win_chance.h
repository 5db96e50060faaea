// A move's win chance and its error, from rollouts. Each is the leader's chance less a gap, since
// gaps are measured in the same deals.
#pragma once

#include "nn/model.h"
#include "search/expert/paired_sums.h"
#include "search/search.h"

typedef struct {
    const kb_paired_sums *wins;
    int leader;  // a move that was in all the deals
    float prior; // the policy's win chance for it
    kb_calibration calibration;
} kb_win_chances;

void kb_win_chance_of(const kb_win_chances *chances, int move, kb_ranked *ranked);

// For a move that was not tried, and that the policy puts `gap` behind one that was.
void kb_win_chance_behind(const kb_win_chances *chances, int tried, double gap, kb_ranked *ranked);
