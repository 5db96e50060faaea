// What `puzzle` uses of `play`.
#pragma once

#include "cli/play/puzzle_attempt.h"

// Seats the person as the mover of a puzzle, against perfect defence.
bool kb_play_puzzle(kb_cli *cli, kb_attempt *puzzle, kb_error *error);
