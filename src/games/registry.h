// The list of games, and their specs.
#pragma once

#include "interface/game.h"

// The game at `index`, or NULL past the last.
const kb_game *kb_game_at(int index);

// Reads a spec such as `durak:players=3` into a setup with no cards dealt yet.
bool kb_setup_from_spec(const char *spec, kb_setup *setup, kb_error *error);

// The shortest spec that gives this game and these options.
void kb_write_game_spec(const kb_setup *setup, kb_text *out);
