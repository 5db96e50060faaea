// HTTP: the embedded pages, and the checks that come before them and before a WebSocket.
#pragma once

#include "server/transport/connection.h"

// What a request's Host and Origin headers are checked against.
typedef struct {
    const char *host, *origin; // from --host and --origin; `origin` may be NULL
    kb_hub *hub;               // which counts the connections of each address
    bool loopback;             // only this machine can connect
} kb_site;

// The libwebsockets callback for all that is not a WebSocket's event.
int kb_http_event(const kb_site *site, struct lws *socket, enum lws_callback_reasons reason,
                  kb_connection *connection, void *in, size_t length);
