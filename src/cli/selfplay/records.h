// `selfplay --save`: the games' records, many to a file. Each file is written once it is full, so
// memory does not grow. A game's seeds come from its number, so threads change nothing.
#pragma once

#include "cli/selfplay/plan.h"

bool kb_selfplay_records(const kb_cli *cli, kb_selfplay *run, kb_error *error);
