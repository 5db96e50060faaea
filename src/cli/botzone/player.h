// A bot in a seat on Botzone.
#pragma once

#include "requests/responder.h"
#include <jansson.h>

// Set `spec` and the responder's host and seed, and zero the rest.
typedef struct {
    const char *spec; // NULL for the strongest
    kb_responder responder;
    json_t *input; // the requests and responses so far
} kb_botzone_player;

// Answers a line that has all the requests so far, or only the next one. The player owns the
// response.
const json_t *kb_botzone_answer(kb_botzone_player *player, const char *line, kb_error *error);

void kb_botzone_player_free(kb_botzone_player *player);
