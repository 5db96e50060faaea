// The main loop of `follow`: ask, say what the answer was taken to mean, and advise.
#pragma once

#include "cli/follow/session.h"

// Asks and advises until the person leaves or the input ends.
bool kb_follow_loop(kb_follow_session *session, kb_error *error);
