// The commands that a person may type instead of a move. None may also be a move in any
// game or language, so there are no abbreviations: `q` is a queen.
#pragma once

#include "cli/play/session.h"

// If the line is one of the commands, acts on it and returns true.
bool kb_play_run_command(kb_play_session *session, const char *line);
// The commands in the person's language, each followed by a line end.
void kb_play_list_commands(const kb_play_session *session, kb_text *out);
