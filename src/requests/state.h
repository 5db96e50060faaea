// What other requests share with `state`.
#pragma once

#include "requests/kind.h"

// A move as an object, like those of `choices`.
json_t *kb_json_move_facts(kb_request *request, const kb_game *game, const kb_state *state,
                           kb_move move, kb_lang lang);
