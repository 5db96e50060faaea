// Reasons to cover, to take, and to pass an attack on.
#pragma once

#include "interface/coach.h"

kb_reason kb_durak_reason_to_defend(const kb_decision *d, kb_move move);
