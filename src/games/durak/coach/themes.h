// The themes of Durak's puzzles, for kb_practice.
#pragma once

#include "interface/practice.h"

extern const kb_theme kb_durak_themes[];

unsigned kb_durak_themes_of(const kb_state *state, kb_move move);
