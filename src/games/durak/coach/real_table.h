// The table of a followed game as its players see it, which may be ahead of the record.
#pragma once

#include "games/durak/rules/rules.h"
#include "interface/following.h"

// The state with the pending events laid on it. Of hidden hands only the sizes are right.
durak_state kb_durak_real_table(const kb_follow_context *context);
