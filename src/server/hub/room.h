// Who is in a room, and what happens there by itself: bots' moves, the turn timer and expiry.
// A room with nobody in it stands still.
#pragma once

#include "server/hub/state.h"

// A room that takes over `stored`; NULL if memory runs out.
kb_room *kb_room_add(kb_hub *hub, kb_stored_room *stored);
void kb_room_remove(kb_hub *hub, kb_room *room);
kb_room *kb_room_find(const kb_hub *hub, const char *id);
// Has the next kb_send_snapshots include this room.
void kb_room_mark_for_snapshot(kb_hub *hub, kb_room *room);
// Takes the client out of any other room first. Both mark the rooms that they change.
void kb_room_enter(kb_room *room, kb_client *client, int seat);
void kb_room_exit(kb_client *client);
// How many connections have that seat or, for KB_NOBODY, are spectators.
int kb_room_count(const kb_room *room, int seat);
// The time at which a bot stands in for the person to move, or INFINITY.
double kb_room_deadline(const kb_room *room);
// Begins whatever is due, and notes in the hub when more will be.
void kb_room_update(kb_hub *hub, kb_room *room);
