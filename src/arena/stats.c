#include "arena/stats.h"

#include <math.h>

// The variance is estimated as if a few samples of the widest spread had been seen too. Otherwise
// a run of equal results at the start would look like certainty.
#define PRIOR_SAMPLES 4
#define WIDEST_VARIANCE 0.25

void kb_mean_add(kb_mean *mean, double sample) {
    double before = mean->count ? kb_mean_value(mean) : sample;
    mean->count++;
    mean->sum += sample;
    mean->squares += (sample - before) * (sample - kb_mean_value(mean)); // Welford's update
}

double kb_mean_value(const kb_mean *mean) {
    return mean->count ? mean->sum / mean->count : NAN;
}

double kb_mean_error(const kb_mean *mean) {
    return mean->count > 1 ? sqrt(fmax(mean->squares, 0) / (mean->count - 1) / mean->count) : NAN;
}

double kb_sprt_ratio(const kb_mean *mean, double margin) {
    double variance =
        (mean->squares + PRIOR_SAMPLES * WIDEST_VARIANCE) / (mean->count + PRIOR_SAMPLES);
    return margin * (mean->sum - mean->count * (0.5 + margin / 2)) / variance;
}

double kb_sprt_bound(void) {
    return log((1 - KB_SPRT_RISK) / KB_SPRT_RISK);
}

kb_verdict kb_sprt_verdict(const kb_mean *mean, double margin) {
    double ratio = kb_sprt_ratio(mean, margin);
    if (fabs(ratio) < kb_sprt_bound())
        return KB_UNDECIDED;
    return ratio > 0 ? KB_BETTER : KB_NOT_BETTER;
}
