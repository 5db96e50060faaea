// Reasons to lead or throw in some cards, and to throw in no more.
#pragma once

#include "interface/coach.h"

kb_reason kb_durak_reason_to_attack(const kb_decision *d, uint64_t cards);
kb_reason kb_durak_reason_to_stop(const kb_decision *d);
