// Putting a game among the past games, and rating it.
#pragma once

#include "server/store/store.h"
#include "server/store/stored_room.h"

// Stores the room's game, finished or given up, for each player who had a part in it, and notes
// their new ratings in the lineup. Within a transaction.
void kb_games_add(kb_store *store, kb_stored_room *stored);

// Who was dealt the game, as clients are told it.
json_t *kb_games_lineup(const kb_stored_room *stored);
