// What happens in a room by itself: bots' moves, the timers, a new host, and expiry. A room
// with nobody in it stands still, unless all have given up their seats in a running game.
#pragma once

#include "server/hub/state.h"

// The time at which a bot stands in for the person to move, or INFINITY.
double kb_room_deadline(const kb_room *room);
// Under free order, the time at which `done` is said for all people who have not said it, whatever
// their hands; or INFINITY.
double kb_room_countdown(const kb_room *room);
// Begins whatever is due, and notes in the hub when more will be.
void kb_room_update(kb_hub *hub, kb_room *room);
