// The main loop of `play`: print the moves, draw the table, read a move, and offer a rematch.
#pragma once

#include "cli/play/session.h"

// Plays games until the person leaves or the input ends.
bool kb_play_loop(kb_play_session *session, kb_error *error);
