// Sums of the results of a few moves that are played in the same deals. A move that is dropped has
// been in all the deals up to then.
#pragma once

#include <stdint.h>

#define KB_MAX_CANDIDATES 12

typedef struct {
    int deals[KB_MAX_CANDIDATES];
    double sum[KB_MAX_CANDIDATES], squares[KB_MAX_CANDIDATES];
    // Of the first move's result less the second's, over the deals that both were in.
    double gap[KB_MAX_CANDIDATES][KB_MAX_CANDIDATES];
    double gap_squares[KB_MAX_CANDIDATES][KB_MAX_CANDIDATES];
} kb_paired_sums;

typedef struct {
    double mean, variance; // of one deal's result
} kb_moments;

// One deal, with a result for each of the moves in `alive`.
void kb_paired_add(kb_paired_sums *sums, uint64_t alive, const double *results);
void kb_paired_merge(kb_paired_sums *sums, const kb_paired_sums *more);

kb_moments kb_paired_own(const kb_paired_sums *sums, int move);
// How far `move` is behind `leader`, who has been in all the deals.
kb_moments kb_paired_gap(const kb_paired_sums *sums, int leader, int move);
