// The kernels that make lists, for instruction sets that cannot pack a vector's chosen lanes
// together. The file that includes this defines what loops.h needs, and also above_zero and
// fixed_above_zero, which give a bit for each of KB_LANES or KB_FIXED_LANES sums.
#pragma once

#include "nn/kernels/loops.h"

static TARGET int compare(const uint64_t *from, const uint64_t *to, int words, kb_change *out) {
    int count = 0;
    for (int w = 0; w < words; w++) {
        for (uint64_t changed = from[w] ^ to[w]; changed; count++) {
            int bit = kb_pop_lowest(&changed);
            out[count] = (kb_change)(2 * (w * 64 + bit) + (int)(from[w] >> bit & 1));
        }
    }
    return count;
}

static TARGET int nearest(const uint64_t *runs, const uint64_t *to, int words) {
    int best = INT32_MAX;
    for (int run = 0; run < KB_NEAR; run++, runs += words) {
        int distance = 0;
        for (int w = 0; w < words; w++)
            distance += kb_popcount(runs[w] ^ to[w]);
        best = kb_min(best, distance * KB_NEAR + run);
    }
    return best % KB_NEAR;
}

static TARGET void activate(const float *sums, int width, kb_sparse *out) {
    kb_sparse list = {out->index, out->value, 0};
    for (int first = 0; first < width; first += 64) {
        uint64_t active = 0;
        for (int at = 0; at < kb_min(64, width - first); at += KB_LANES)
            active |= above_zero(sums + first + at) << at;
        for (; active; list.count++) {
            int unit = first + kb_pop_lowest(&active);
            list.index[list.count] = (uint32_t)unit;
            list.value[list.count] = sums[unit];
        }
    }
    out->count = list.count;
}

static TARGET void activate_fixed(const kb_fixed *sums, int width, kb_fixed_sparse *out) {
    kb_fixed_sparse list = {out->index, out->value, 0};
    for (int first = 0; first < width; first += 64) {
        uint64_t active = 0;
        for (int at = 0; at < kb_min(64, width - first); at += KB_FIXED_LANES)
            active |= fixed_above_zero(sums + first + at) << at;
        for (; active; list.count++) {
            int unit = first + kb_pop_lowest(&active);
            list.index[list.count] = (uint16_t)unit;
            list.value[list.count] = (int16_t)sums[unit];
        }
    }
    out->count = list.count;
}
