// A room's games, from deal to result. Every move and every deal goes through here.
#pragma once

#include "server/hub/state.h"

// Begins a game with the room's record as it is, for whoever sits now.
bool kb_round_begin(kb_stored_room *stored, kb_error *error);
// Deals the next game to whoever sits now.
bool kb_round_deal(kb_stored_room *stored, kb_error *error);

typedef enum { KB_PERSON_MOVES, KB_BOT_MOVES, KB_COUNTDOWN_MOVES } kb_move_source;

// Makes the move of `seat`, and gives the room its next version. The move may have been chosen when
// the turn was another's.
bool kb_round_play(kb_stored_room *stored, int seat, kb_move move, kb_move_source source,
                   kb_error *error);
// Says `done` for these seats, given as bits, while kb_stored_is_closing.
bool kb_round_decline(kb_stored_room *stored, unsigned seats, kb_move_source source,
                      kb_error *error);

// Adds to a change what follows from it: the totals of a game that has ended, a new deal after one
// that was thrown in or once everyone is ready, and a host for a room that has lost its own.
bool kb_round_settle(kb_change *change, kb_error *error);
