#include "search/expert/win_chance.h"

#include "nn/evaluator.h"

#define PRIOR_DEALS 24 // the policy's win chance counts as much as this many

// Before the correction.
static double raw_chance(const kb_win_chances *chances, int move, double gap) {
    const kb_paired_sums *wins = chances->wins;
    int leader = chances->leader;
    double win =
        (wins->sum[leader] + PRIOR_DEALS * chances->prior) / (wins->deals[leader] + PRIOR_DEALS);
    return fmin(fmax(win - kb_paired_gap(wins, leader, move).mean - gap, 1e-3), 1 - 1e-3);
}

// Of the raw chance, times the number of the move's deals.
static double variance_of(const kb_paired_sums *wins, int leader, int move) {
    double own = kb_paired_own(wins, move).variance;
    double gap = kb_paired_gap(wins, leader, move).variance;
    double leaders = kb_paired_own(wins, leader).variance, deals = wins->deals[leader];
    double weight = 1 / (deals + PRIOR_DEALS), covariance = (leaders + gap - own) / 2;
    return gap + wins->deals[move] * weight * (weight * deals * leaders - 2 * covariance);
}

static float calibrate(kb_calibration calibration, double win) {
    return kb_sigmoid((float)(log(win / (1 - win)) * calibration.slope + calibration.bias));
}

void kb_win_chance_of(const kb_win_chances *chances, int move, kb_ranked *ranked) {
    double raw = raw_chance(chances, move, 0);
    ranked->win = calibrate(chances->calibration, raw);
    ranked->visits = chances->wins->deals[move];
    // The correction stretches the error by its derivative.
    double slope = chances->calibration.slope * ranked->win * (1 - ranked->win) / (raw * (1 - raw));
    double variance = slope * slope * variance_of(chances->wins, chances->leader, move);
    if (ranked->visits > 1)
        ranked->error = kb_sampling_error(variance, (double)ranked->visits);
}

void kb_win_chance_behind(const kb_win_chances *chances, int tried, double gap, kb_ranked *ranked) {
    ranked->win = calibrate(chances->calibration, raw_chance(chances, tried, gap));
    ranked->visits = 0;
}
