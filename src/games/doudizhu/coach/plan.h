// A hand's plan: the groups in which it plays out in few turns, with its wilds and its handicap.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/coach.h"

// For `seat`, if it held `hand`.
void kb_ddz_plan(const ddz_state *s, int seat, ddz_counts hand, kb_plan *plan);

// The turns of the mover's plan once he has made the move; with DDZ_PASS, as his hand stands.
int kb_ddz_turns_after(const ddz_state *s, kb_move move);

// The cards of the largest group in the mover's plan that the move would use only a part of, or 0.
ddz_counts kb_ddz_broken_group(const ddz_state *s, kb_move move);
