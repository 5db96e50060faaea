// Under free order, several seats choose at once, so a move may have been chosen in an older
// version of the room. It still counts within the same bout and against the same defender, if its
// seat has not moved since; and `done` only if no cover or take came between.
#pragma once

#include "server/hub/state.h"

// Reads the caller's move, which was chosen at `version`, for kb_round_play. Refuses as "stale" one
// that no longer counts, or that other moves have left no room for.
bool kb_read_late_move(kb_call *call, int version, const char *typed, kb_move *move,
                       kb_error *error);
