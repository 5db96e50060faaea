// The reason for a Nim move.
#include "interface/coach.h"

#include "games/nim/state.h"

static kb_reason praise(const kb_occasion *occasion, kb_move move) {
    kb_state after = *occasion->state;
    nim_apply(&after, move);
    const nim_state *nim = nim_of(&after);
    int sum = 0, largest = 0;
    for (int heap = 0; heap < nim->heap_count; heap++) {
        sum ^= nim->heaps[heap];
        largest = kb_max(largest, nim->heaps[heap]);
    }
    if (nim->misere && largest <= 1)
        return sum ? kb_because("odd_ones", KB_TR("this leaves an odd number of heaps of one"))
                   : (kb_reason){0};
    return sum ? (kb_reason){0} : kb_because("zero_sum", KB_TR("this leaves a nim-sum of 0"));
}

const kb_coach kb_nim_coach = {.praise = praise};
