// What clients can ask of the server, in files named for what users do.
// docs/developers/server-messages.md describes each message.
#pragma once

#include "server/hub/state.h"

enum { KB_NEEDS_ROOM = 1, KB_NEEDS_PLAYER = 2 };

#define KB_COSTLY 9 // an `extra_cost`

typedef struct {
    kb_request_kind kind; // only its name and fields
    bool (*act)(kb_call *call, kb_error *error);
    int needs;      // KB_NEEDS_ flags
    int extra_cost; // it counts as so many more messages against the rate limit
    // The room that it is about, where that is not just the client's own. May be NULL.
    kb_room *(*find_room)(const kb_client *client, const json_t *message);
} kb_action;

// Each list ends with a NULL name.
extern const kb_action kb_play_actions[], kb_create_actions[], kb_seat_actions[], kb_host_actions[],
    kb_chat_actions[], kb_lobby_actions[], kb_player_actions[], kb_history_actions[];

// NULL for a request to the engine.
const kb_action *kb_action_for(const json_t *message);
// The room that a message is about, or NULL. `action` may be NULL.
kb_room *kb_action_room(const kb_action *action, const kb_client *client, const json_t *message);
