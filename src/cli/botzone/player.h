// A bot in a seat on Botzone.
#pragma once

#include "bots/bot.h"
#include <jansson.h>

// Set the first three, and zero the rest.
typedef struct {
    const char *spec; // NULL for the strongest
    kb_host host;
    uint64_t seed;
    json_t *input; // the requests and responses so far
    kb_bot *bot;
    kb_options options; // that `bot` is for
} kb_botzone_player;

// Answers a line that has all the requests so far, or only the next one. The player owns the
// response.
const json_t *kb_botzone_answer(kb_botzone_player *player, const char *line, kb_error *error);

void kb_botzone_player_free(kb_botzone_player *player);
