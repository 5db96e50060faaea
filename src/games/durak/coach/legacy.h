// Whose turn it was in release 0.1.0, whose stored lines mean what they meant there.
#pragma once

#include "interface/following.h"

// As kb_following.legacy_declines.
int kb_durak_legacy_declines(const kb_follow_context *context);
