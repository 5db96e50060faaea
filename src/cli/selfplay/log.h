// `selfplay --csv`: each move on a board becomes a row of a log.
#pragma once

#include "cli/selfplay/plan.h"

bool kb_selfplay_log(const kb_cli *cli, kb_selfplay *run, kb_error *error);
