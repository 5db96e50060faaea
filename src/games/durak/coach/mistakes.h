// The kinds of mistake in Durak.
#pragma once

#include "interface/lessons.h"

kb_mistake kb_durak_classify(const kb_state *state, kb_move move, kb_move better);
