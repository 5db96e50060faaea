// A room's games, from deal to result. Every move and every deal goes through here.
#pragma once

#include "server/hub/state.h"

// Deals the next game to whoever sits now.
bool kb_round_deal(kb_stored_room *stored, kb_error *error);

// Makes the move of `seat`, by its person or else by a bot, and gives the room its next version.
bool kb_round_play(kb_stored_room *stored, int seat, kb_move move, bool by_person, kb_error *error);

// Adds to a change what follows from it: the totals of a game that has ended, a new deal after one
// that was thrown in or once everyone is ready, and a host for a room that has lost its own.
bool kb_round_settle(kb_change *change, kb_error *error);
