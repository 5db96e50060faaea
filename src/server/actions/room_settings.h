// The settings that a room is created with, and that its host can change.
#pragma once

#include "server/hub/state.h"

// Replaces the room's record with one for the message's `game`. Dealing it now refuses at once a
// game that cannot be dealt; it is never shown.
bool kb_read_room_game(const kb_call *call, kb_stored_room *stored, kb_error *error);
// Reads `level`, `pace`, `turn_seconds` and `listed`, and leaves alone what the message lacks.
bool kb_read_room_settings(const kb_call *call, kb_stored_room *stored, kb_error *error);
