// The part of the server that libwebsockets calls, shared by its files.
#pragma once

#include "server/transport/server.h"
#include <libwebsockets.h>
#include <pthread.h>
#include <sys/queue.h>

struct kb_server {
    kb_server_settings settings;
    kb_hub *hub;
    struct lws_context *context;
    pthread_mutex_t waking; // keeps other threads from `context` once it is being destroyed
    struct lws_vhost *vhost;
    lws_sorted_usec_list_t alarm;
    int port;
    bool loopback;   // only this machine can connect
    int connections; // of any kind
};

// What libwebsockets keeps, zeroed at first, with each connection.
typedef struct {
    const char *body, *body_end; // what is left to send of a page

    struct lws *socket;
    kb_client *client; // NULL unless it is a WebSocket
    kb_text partial;   // of a message that comes in pieces
    STAILQ_HEAD(, kb_outgoing) outbox;
    size_t backlog; // bytes in the outbox
    bool doomed;
} kb_connection;

// The callbacks for HTTP and for WebSockets.
int kb_http_event(kb_server *server, struct lws *socket, enum lws_callback_reasons reason,
                  kb_connection *connection, void *in, size_t length);
int kb_socket_event(kb_server *server, struct lws *socket, enum lws_callback_reasons reason,
                    kb_connection *connection, void *in, size_t length);

// The hub's `send`; `peer` is a kb_connection.
void kb_socket_send(void *peer, const char *text, size_t length);
