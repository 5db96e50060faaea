#include "server/transport/websocket.h"

#include <stdlib.h>

#define MAX_BACKLOG_BYTES (1 << 20)

typedef struct kb_outgoing {
    STAILQ_ENTRY(kb_outgoing) link;
    size_t length;
    unsigned char bytes[]; // LWS_PRE of them for the frame's header, then the text
} kb_outgoing;

static void pop(kb_connection *connection) {
    kb_outgoing *first = STAILQ_FIRST(&connection->outbox);
    STAILQ_REMOVE_HEAD(&connection->outbox, link);
    connection->backlog -= first->length;
    free(first);
}

void kb_websocket_send(void *peer, const char *text, size_t length) {
    kb_connection *connection = peer;
    if (connection->closing)
        return;
    bool fits = connection->backlog < MAX_BACKLOG_BYTES;
    kb_outgoing *message = fits ? malloc(sizeof *message + LWS_PRE + length) : NULL;
    if (!message) {
        // A client this far behind would not read a close frame either. It loses nothing: it gets a
        // full snapshot when it reconnects.
        connection->closing = true;
        lws_set_timeout(connection->socket, PENDING_TIMEOUT_KILLED_BY_PARENT, LWS_TO_KILL_ASYNC);
        return;
    }
    message->length = length;
    memcpy(message->bytes + LWS_PRE, text, length);
    STAILQ_INSERT_TAIL(&connection->outbox, message, link);
    connection->backlog += length;
    lws_callback_on_writable(connection->socket);
}

static int write_some(kb_connection *connection) {
    for (kb_outgoing *first; (first = STAILQ_FIRST(&connection->outbox));) {
        if (lws_write(connection->socket, first->bytes + LWS_PRE, first->length, LWS_WRITE_TEXT) <
            0)
            return -1;
        pop(connection);
        if (!STAILQ_EMPTY(&connection->outbox) && lws_send_pipe_choked(connection->socket)) {
            lws_callback_on_writable(connection->socket);
            break;
        }
    }
    return 0;
}

static int hang_up(kb_connection *connection, enum lws_close_status status, const char *why) {
    connection->closing = true;
    lws_close_reason(connection->socket, status, (unsigned char *)why, strlen(why));
    return -1;
}

static int receive(kb_connection *connection, const char *piece, size_t length) {
    kb_text *partial = &connection->partial;
    struct lws *socket = connection->socket;
    if (connection->closing)
        return -1;
    if (partial->length + length + lws_remaining_packet_payload(socket) > KB_MAX_MESSAGE_BYTES)
        return hang_up(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "the message is too long");
    if (lws_frame_is_binary(socket) || (length && memchr(piece, '\0', length)))
        return hang_up(connection, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE, "messages are JSON text");
    if (length)
        kb_text_add(partial, "%.*s", (int)length, piece);
    if (!lws_is_final_fragment(socket))
        return 0;
    bool within_rate = kb_hub_receive(connection->client, kb_text_string(partial), partial->length);
    kb_text_free(partial);
    return within_rate
               ? 0
               : hang_up(connection, LWS_CLOSE_STATUS_POLICY_VIOLATION, "too many messages");
}

static void release(kb_connection *connection) {
    connection->closing = true;
    if (connection->client)
        kb_hub_disconnect(connection->client);
    connection->client = NULL;
    while (!STAILQ_EMPTY(&connection->outbox))
        pop(connection);
    kb_text_free(&connection->partial);
}

int kb_websocket_event(kb_hub *hub, struct lws *socket, enum lws_callback_reasons reason,
                       kb_connection *connection, void *in, size_t length) {
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        *connection = (kb_connection){.socket = socket};
        STAILQ_INIT(&connection->outbox);
        connection->client = kb_hub_connect(
            hub, connection, ((kb_visitor *)lws_get_opaque_user_data(socket))->address);
        return connection->client ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        return receive(connection, in, length);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_some(connection);
    default:
        release(connection);
        return 0;
    }
}
