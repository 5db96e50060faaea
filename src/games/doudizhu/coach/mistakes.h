// The kinds of mistake in Dou Dizhu.
#pragma once

#include "interface/lessons.h"

kb_mistake kb_ddz_classify(const kb_state *state, kb_move move, kb_move better);
