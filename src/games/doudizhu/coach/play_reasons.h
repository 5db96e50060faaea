// Reasons to play cards, as a lead or as an answer.
#pragma once

#include "interface/coach.h"

kb_reason kb_ddz_reason_to_play(const kb_decision *d, kb_move move);
