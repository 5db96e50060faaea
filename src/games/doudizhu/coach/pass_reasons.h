// Reasons to pass on a move that could be beaten.
#pragma once

#include "interface/coach.h"

kb_reason kb_ddz_reason_to_pass(const kb_decision *d);
