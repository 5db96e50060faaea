// The hub's rooms, and who is in them.
#pragma once

#include "server/hub/state.h"

// A room that takes over `stored`; NULL after a failure. A shared one gets a code if it has none.
// `address` is the share of whoever makes it, or NULL.
kb_room *kb_room_add(kb_hub *hub, kb_stored_room *stored, kb_share *address);
void kb_room_remove(kb_hub *hub, kb_room *room);
// Each gives NULL for NULL.
kb_room *kb_room_find(const kb_hub *hub, const char *id);
kb_room *kb_room_find_by_code(const kb_hub *hub, const char *code);

// Has the next kb_send_snapshots include this room.
void kb_room_mark_for_snapshot(kb_hub *hub, kb_room *room);
// Takes the client out of any other room first. Both mark the rooms that they change.
void kb_room_enter(kb_room *room, kb_client *client, const char *person, const char *token);
void kb_room_exit(kb_client *client);
// Gives each client the seat that its person has now, and sends out those who are banned.
void kb_room_reseat(kb_room *room);
// Who the client's player is in a room. Rooms cannot be matched up by it.
void kb_person_of_player(const char *room_id, const kb_client *client, char *person);
