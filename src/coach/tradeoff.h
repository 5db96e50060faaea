// Where a ranking does not follow the win chance: the points of its moves, and why the first may
// win less often than another.
#pragma once

#include "interface/coach.h"
#include "search/search.h"

typedef struct {
    const char *text; // marked with KB_TR; NULL if no move wins more often
    kb_ranked rival;
    float points; // of the advised move
} kb_tradeoff;

// A search plays out no move that it has solved, so those get the points that are at stake now.
void kb_add_solved_points(const kb_view *view, kb_advice *advice);

kb_tradeoff kb_tradeoff_of(const kb_view *view, const kb_advice *advice);

// A sentence with no full stop, or nothing.
void kb_tradeoff_write(const kb_tradeoff *tradeoff, const kb_view *view, const kb_style *style,
                       kb_text *out);

// A reason to raise the stake, or to leave it, from the first move's win chance.
kb_reason kb_reason_by_stakes(const kb_view *view, const kb_advice *advice);
