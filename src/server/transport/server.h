// The web table: pages and a WebSocket on one port. docs/developers/server.md describes it.
#pragma once

#include "base/text.h"
#include "server/hub/hub.h"
#include <stdatomic.h>

typedef struct {
    const char *host; // a name or an address to listen on
    int port;         // 0 for any free one
    const char *data; // the folder of the database
    // Where browsers reach it through a proxy, as in "https://cards.example.org"; or NULL.
    const char *origin;
    const char *proxy; // the address whose X-Forwarded-For is believed, or NULL
    kb_server_limits limits;
} kb_server_settings;

typedef struct kb_server kb_server;

// Listens, and loads the rooms. The strings in `settings` must last as long as the server.
kb_server *kb_server_open(const kb_server_settings *settings, kb_error *error);
void kb_server_close(kb_server *server);

int kb_server_port(const kb_server *server);

// Serves until `stop` is set.
bool kb_server_run(kb_server *server, const atomic_bool *stop, kb_error *error);
