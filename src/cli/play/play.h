// What `puzzle` uses of `play`.
#pragma once

#include "cli/cli.h"

// Seats the person as the mover of a puzzle, against perfect defence.
bool kb_play_puzzle(kb_cli *cli, const kb_record *puzzle, kb_error *error);
