// The state of one TCP connection, which serves pages or becomes a WebSocket.
#pragma once

#include "base/text.h"
#include "server/hub/hub.h"
#include <libwebsockets.h>
#include <sys/queue.h>

// Who is at the other end. It is a socket's opaque user data, from the moment it is accepted.
typedef struct {
    kb_share *address; // that it counts against, or NULL if that is not known
    bool is_proxy;     // its X-Forwarded-For is believed
} kb_visitor;

// What libwebsockets keeps, zeroed at first, with each connection.
typedef struct {
    const char *body, *body_end; // what is left to send of a page

    struct lws *socket;
    kb_client *client; // NULL unless it is a WebSocket
    kb_text partial;   // of a message that comes in pieces
    STAILQ_HEAD(, kb_outgoing) outbox;
    size_t backlog; // bytes in the outbox
    bool closing;   // nothing more is sent or received
} kb_connection;
