// WebSockets: whole messages to the hub, and a bounded queue of messages from it.
#pragma once

#include "server/transport/connection.h"

// The libwebsockets callback for a WebSocket's events.
int kb_websocket_event(kb_hub *hub, struct lws *socket, enum lws_callback_reasons reason,
                       kb_connection *connection, void *in, size_t length);

// The hub's `send`; `peer` is a kb_connection.
void kb_websocket_send(void *peer, const char *text, size_t length);
