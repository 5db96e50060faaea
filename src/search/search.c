#include "search/search.h"

kb_limits kb_limits_share(kb_limits limits, double share) {
    if (limits.deadline > 0)
        limits.deadline -= (limits.deadline - kb_now()) * (1 - share);
    limits.iterations = (int64_t)ceil((double)limits.iterations * share);
    return limits;
}

double kb_limits_used(const kb_limits *limits, double start, int64_t iterations) {
    double time = limits->deadline > 0 ? (kb_now() - start) / (limits->deadline - start) : 0;
    return fmax(time, limits->iterations ? (double)iterations / (double)limits->iterations : 0);
}

void kb_advice_begin(kb_advice *advice, const kb_question *question) {
    advice->count = question->count;
    advice->iterations = -1;
    advice->seconds = 0;
    advice->exploits = advice->has_cards = false;
    for (int i = 0; i < question->count; i++)
        advice->moves[i] = (kb_ranked){question->moves[i], NAN, NAN, -1, false, NAN};
}

void kb_advice_prefer(kb_advice *advice, kb_move move) {
    for (int i = 0; i < advice->count; i++) {
        kb_ranked ranked = advice->moves[i];
        if (ranked.move == move) {
            memmove(advice->moves + 1, advice->moves, (size_t)i * sizeof ranked);
            advice->moves[0] = ranked;
            return;
        }
    }
}

void kb_advice_sort(kb_advice *advice, const double *keys) {
    double sorted[KB_MAX_MOVES];
    for (int i = 0; i < advice->count; i++) {
        kb_ranked ranked = advice->moves[i];
        int at = i;
        for (; at > 0 && sorted[at - 1] < keys[i]; at--) {
            sorted[at] = sorted[at - 1];
            advice->moves[at] = advice->moves[at - 1];
        }
        sorted[at] = keys[i];
        advice->moves[at] = ranked;
    }
}
