#include "search/expert/paired_sums.h"

#include "base/bits.h"
#include <math.h>

void kb_paired_add(kb_paired_sums *sums, uint64_t alive, const double *results) {
    for (uint64_t rest = alive; rest;) {
        int i = kb_pop_lowest(&rest);
        sums->deals[i]++;
        sums->sum[i] += results[i];
        sums->squares[i] += results[i] * results[i];
        for (uint64_t others = alive; others;) {
            int j = kb_pop_lowest(&others);
            sums->gap[i][j] += results[i] - results[j];
            sums->gap_squares[i][j] += (results[i] - results[j]) * (results[i] - results[j]);
        }
    }
}

void kb_paired_merge(kb_paired_sums *sums, const kb_paired_sums *more) {
    for (int i = 0; i < KB_MAX_CANDIDATES; i++) {
        sums->deals[i] += more->deals[i];
        sums->sum[i] += more->sum[i];
        sums->squares[i] += more->squares[i];
        for (int j = 0; j < KB_MAX_CANDIDATES; j++) {
            sums->gap[i][j] += more->gap[i][j];
            sums->gap_squares[i][j] += more->gap_squares[i][j];
        }
    }
}

static kb_moments moments_of(double sum, double squares, int count) {
    double mean = sum / count;
    return (kb_moments){mean, fmax(squares - sum * mean, 0) / kb_max(count - 1, 1)};
}

kb_moments kb_paired_own(const kb_paired_sums *sums, int move) {
    return moments_of(sums->sum[move], sums->squares[move], sums->deals[move]);
}

kb_moments kb_paired_gap(const kb_paired_sums *sums, int leader, int move) {
    return moments_of(sums->gap[leader][move], sums->gap_squares[leader][move], sums->deals[move]);
}
