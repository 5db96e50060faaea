// Fair shares: how much of the server one address or one player may hold, and how often they may do
// some things. A visitor whose address is not known counts by player and by connection alone.
#pragma once

#include "server/hub/state.h"

// The share of an address or a player, made if need be. NULL for an empty name, or if memory runs
// out. It lasts as long as one of its counts is above 0.
kb_share *kb_share_of(kb_hub *hub, const char *name);
// Frees those that hold nothing and owe nothing or, as the hub closes, all.
void kb_shares_sweep(kb_hub *hub);

// The most that a share of that kind may hold.
int kb_share_rooms(const kb_hub *hub, int kind);
int kb_share_connections(const kb_hub *hub, int kind);

// Whether the client may do this once more now, and noting that it has.
bool kb_ration_left(const kb_client *client, kb_ration ration);
void kb_ration_spend(kb_client *client, kb_ration ration);

// Finds space for the client's room that has just been added, by deleting one that nobody will miss
// if need be.
bool kb_make_space_for_room(kb_call *call, kb_error *error);
