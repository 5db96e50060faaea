// Turns a line about a game under way into moves.
#pragma once

#include "follow/state.h"

kb_follow_context kb_follow_context_of(const kb_follow_state *game, int seat);

// `line` is folded. After a failure `game` is good only for freeing.
bool kb_follow_apply_line(kb_follow_state *game, int seat, char *line, kb_error *error);
