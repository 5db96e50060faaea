// Botzone's cards, which are numbers from 0 to 53, and the moves that its judges allow.
#pragma once

#include "games/doudizhu/logs/transcript.h"

// A set of those numbers.
typedef uint64_t botzone_cards;

// Reads a list of different cards: `size` of them, or any number if that is -1. An error calls the
// list `name`.
bool kb_botzone_read_cards(const json_t *list, const char *name, int size, botzone_cards *cards,
                           kb_error *error);

// The same for the member of `object` with that key.
bool kb_botzone_cards_at(const json_t *object, const char *key, int size, botzone_cards *cards,
                         kb_error *error);

ddz_counts kb_botzone_ranks(botzone_cards cards);

// A list of cards from `hand` with these ranks.
json_t *kb_botzone_pick(botzone_cards hand, ddz_counts ranks);

// Refuses unless the bidding has ended as a seat's first request of the play says.
bool kb_botzone_check_contract(const ddz_reading *r, const json_t *request);

// As kb_logs.botzone_allows.
bool kb_botzone_allows(const kb_state *state, kb_move move);
