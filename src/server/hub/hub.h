// The server without its sockets: messages in, messages out, and the rooms, bots and storage
// between them. docs/developers/server-messages.md describes the messages. Call all of this from
// one thread.
#pragma once

#include "base/error.h"
#include "server/hub/settings.h"

#define KB_MAX_MESSAGE_BYTES (64 << 10)

typedef struct kb_hub kb_hub;
typedef struct kb_client kb_client;
typedef struct kb_share kb_share;

kb_hub *kb_hub_open(const kb_hub_settings *settings, kb_error *error);
// Every client must have been disconnected.
void kb_hub_close(kb_hub *hub);

// Counts a connection of any kind against an address, or gives NULL if that has its share already.
kb_share *kb_hub_admit(kb_hub *hub, const char *address);
// Counts it no longer. `address` may be NULL.
void kb_hub_release(kb_share *address);

// `address` is NULL if it is not known. NULL if memory runs out.
kb_client *kb_hub_connect(kb_hub *hub, void *peer, kb_share *address);
void kb_hub_disconnect(kb_client *client);

// Takes one message, whatever its bytes. False if the client floods, and must be disconnected.
bool kb_hub_receive(kb_client *client, const char *text, size_t length);

// Does what is due. Call it after any of the above and after `wake`, and at the latest when the
// returned number of seconds has passed.
double kb_hub_run(kb_hub *hub);

// Whether no other thread is at work, so that every message has had its reply.
bool kb_hub_is_idle(const kb_hub *hub);
