// The nim-sum gives every value, so the search only has to find how long a game lasts.
#include "interface/solving.h"

#include "games/nim/state.h"

// The heaps in order of size.
static bool key_of(const kb_state *state, kb_key *key) {
    const nim_state *nim = nim_of(state);
    kb_move heaps[NIM_MAX_HEAPS];
    int sizes[NIM_MAX_HEAPS];
    for (int i = 0; i < nim->heap_count; i++)
        heaps[i] = sizes[i] = nim->heaps[i];
    kb_order_moves(heaps, sizes, nim->heap_count);
    *key = (kb_key){0};
    for (int i = 0; i < nim->heap_count; i++)
        key->words[0] = key->words[0] << 8 | heaps[i];
    return true;
}

static kb_bounds bounds_of(const kb_state *state) {
    const nim_state *nim = nim_of(state);
    // Misère play differs only when no heap has more than one object.
    kb_value value = (nim_sum(nim) != 0) != (nim->misere && !nim_big_heaps(nim)) ? KB_WIN : KB_LOSS;
    return KB_EXACTLY(value);
}

const kb_solving kb_nim_solving = {.key = key_of, .bounds = bounds_of};
