// The reason for a Nim move.
#include "interface/coach.h"

#include "games/nim/state.h"

static kb_reason reason_for(const kb_decision *decision, kb_move move) {
    kb_state after = *decision->state;
    nim_apply(&after, move);
    const nim_state *nim = nim_of(&after);
    int sum = nim_sum(nim);
    if (nim->misere && !nim_big_heaps(nim))
        return sum ? kb_reason_of("odd_ones", KB_TR("this leaves an odd number of heaps of one"))
                   : (kb_reason){0};
    return sum ? (kb_reason){0} : kb_reason_of("zero_sum", KB_TR("this leaves a nim-sum of 0"));
}

const kb_coach kb_nim_coach = {.reason_for = reason_for};
