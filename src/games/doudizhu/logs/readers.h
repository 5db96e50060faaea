// Dou Dizhu in the JSON of Botzone and RLCard Showdown; see docs/researchers/other-programs.md.
#pragma once

#include "games/doudizhu/logs/transcript.h"

bool kb_ddz_read_botzone_match(const ddz_reading *r);
bool kb_ddz_read_botzone_input(const ddz_reading *r);
bool kb_ddz_read_showdown(const ddz_reading *r);

// As kb_logs.botzone_response.
json_t *kb_ddz_botzone_response(const json_t *input, const kb_state *state, kb_move move);
