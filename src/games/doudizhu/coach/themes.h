// The themes of Dou Dizhu's puzzles, for kb_practice.
#pragma once

#include "interface/practice.h"

extern const kb_theme kb_ddz_themes[];

unsigned kb_ddz_themes_of(const kb_state *state, kb_move move);
