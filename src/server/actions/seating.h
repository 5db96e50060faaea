// Putting people in seats and taking them out, for the messages that do so.
#pragma once

#include "server/hub/state.h"

// Who the caller is as a spectator in a room: its player or, if it is none, someone new.
bool kb_person_for(const kb_call *call, const char *room_id, char *person, kb_error *error);

// Seats the caller, who has no seat, with a new token unless it is a player.
bool kb_seat_newcomer(kb_call *call, kb_change *change, int seat, kb_error *error);
// Gives the seat the message's `nickname`, if it has one, and makes it distinct.
bool kb_name_seat(kb_call *call, kb_change *change, int seat, kb_error *error);
// Swaps whoever sits in two seats, person or bot. The levels stay.
void kb_swap_seats(kb_stored_room *stored, int one, int other);
// Gives the seat to a bot. The room remembers the person's total, in case they come back.
void kb_free_seat(kb_stored_room *stored, int seat);
// The room's note of a person, which is made if need be.
kb_former *kb_remember(kb_stored_room *stored, const char *person);

// Sets `room`, `seat`, `person` and `token` in the reply. `token` may be empty.
void kb_reply_seat(kb_call *call, const kb_stored_room *stored, const char *person,
                   const char *token);
