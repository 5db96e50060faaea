// The listening socket and the event loop.
#include "server/transport/server.h"

#include "base/clock.h"
#include "server/transport/address.h"
#include "server/transport/http.h"
#include "server/transport/websocket.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define SPARE_DESCRIPTORS 32     // besides those of connections
#define SEND_BUFFER (128 << 10)  // bytes that the system holds for a slow reader
#define LONGEST_SLEEP 0.25       // seconds; a signal may go to another thread and not wake this one
#define TURN_PER_CONNECTION 2e-6 // seconds
#define LONGEST_TURN 0.01        // seconds
#define HEADER_BYTES (16 << 10)  // cookies of other programs on this host come along

struct kb_server {
    kb_server_settings settings;
    kb_hub *hub;
    struct lws_context *context;
    pthread_mutex_t context_lock; // keeps other threads from `context` once it is being destroyed
    struct lws_vhost *vhost;
    lws_sorted_usec_list_t alarm;
    int port;
    kb_site site;
    char proxy[KB_ADDRESS_SIZE]; // or empty
    int connections;             // of any kind
};

// Pings detect a dead connection, so that its seat shows as not connected.
static const lws_retry_bo_t keepalive = {.secs_since_valid_ping = 25,
                                         .secs_since_valid_hangup = 50};

static void turn_away(int socket, const char *status, const char *why) {
    char text[200];
    int length = snprintf(text, sizeof text,
                          "HTTP/1.1 %s\r\nconnection: close\r\ncontent-length: %zu\r\n\r\n%s",
                          status, strlen(why), why);
    send(socket, text, (size_t)length, MSG_DONTWAIT | MSG_NOSIGNAL);
    close(socket);
}

// False if its address has its share already. With --origin alone, any peer may be the proxy, and
// its visitors must not share one quota.
static bool identify(kb_server *server, const struct sockaddr_storage *peer, kb_visitor *visitor) {
    char address[KB_ADDRESS_SIZE];
    kb_address_of_peer(peer, address);
    *visitor = (kb_visitor){.is_proxy = strcmp(address, server->proxy) == 0};
    if (visitor->is_proxy || (server->settings.origin && !server->proxy[0]))
        return true;
    kb_address_to_network(address);
    visitor->address = kb_hub_admit(server->hub, address);
    return visitor->address;
}

static void forget(kb_visitor *visitor) {
    kb_hub_release(visitor->address);
    free(visitor);
}

static void welcome(kb_server *server, int socket, const struct sockaddr_storage *peer) {
    bool fits = server->connections < server->settings.limits.connections;
    kb_visitor *visitor = fits ? malloc(sizeof *visitor) : NULL;
    if (!visitor) {
        turn_away(socket, "503 Service Unavailable", "The server is full.\n");
        return;
    }
    if (!identify(server, peer, visitor)) {
        turn_away(socket, "429 Too Many Requests", "This address has too many connections.\n");
        forget(visitor);
        return;
    }
    struct lws *adopted = lws_adopt_socket_vhost(server->vhost, socket);
    if (!adopted) {
        forget(visitor);
        return;
    }
    lws_set_opaque_user_data(adopted, visitor);
    server->connections++;
}

static void accept_all(kb_server *server, int listener) {
    struct sockaddr_storage peer;
    for (int socket;
         (socket = accept(listener, (struct sockaddr *)&peer, &(socklen_t){sizeof peer})) >= 0;)
        welcome(server, socket, &peer);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    if (!socket)
        return 0;
    kb_server *server = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_all(server, lws_get_socket_fd(socket));
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(socket)) {
            forget(lws_get_opaque_user_data(socket));
            server->connections--;
        }
        return 0;
    case LWS_CALLBACK_RAW_ADOPT: // what is not HTTP, or asks for a tunnel
        return -1;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLOSED:
        return kb_websocket_event(server->hub, socket, reason, user, in, length);
    default:
        return kb_http_event(&server->site, socket, reason, user, in, length);
    }
}

static const struct lws_protocols protocols[] = {
    {.name = "kibitz",
     .callback = on_event,
     .per_session_data_size = sizeof(kb_connection),
     .rx_buffer_size = 4096,
     .tx_packet_size = SEND_BUFFER},
    {0},
};

// Where the system allows too few, the limit on connections falls to fit.
static void raise_descriptor_limit(kb_server_limits *limits) {
    struct rlimit files;
    rlim_t wanted = (rlim_t)limits->connections + SPARE_DESCRIPTORS;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur < wanted) {
        limits->connections = (int)files.rlim_cur - SPARE_DESCRIPTORS;
        fprintf(stderr, "kibitz: the system's limit on open files allows only %d connections\n",
                limits->connections);
    }
}

static void note_address(kb_server *server, int listener) {
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } own = {0};
    getsockname(listener, &own.any, &(socklen_t){sizeof own});
    bool six = own.any.sa_family == AF_INET6;
    server->port = ntohs(six ? own.six.sin6_port : own.four.sin_port);
    server->site.loopback = six ? IN6_IS_ADDR_LOOPBACK(&own.six.sin6_addr)
                                : ntohl(own.four.sin_addr.s_addr) >> 24 == 127;
}

// We listen ourselves: libwebsockets neither says why it cannot, nor refuses excess connections.
// Accepted sockets inherit its options. Returns -1 after a failure.
static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(listener, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER}, sizeof(int));
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static bool start_listening(kb_server *server, kb_error *error) {
    const kb_server_settings *settings = &server->settings;
    char port[8];
    struct addrinfo *found;
    snprintf(port, sizeof port, "%d", settings->port);
    int status =
        getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0)
        return kb_refuse(error, "--host %.100s: %s", settings->host, gai_strerror(status));
    int listener = listen_at(found), cause = errno;
    freeaddrinfo(found);
    if (listener < 0)
        return kb_fail(error, "cannot listen on %.100s, port %s: %s; try another --%s",
                       settings->host, port, strerror(cause),
                       cause == EADDRINUSE || cause == EACCES ? "port" : "host");
    note_address(server, listener);
    return lws_adopt_descriptor_vhost(server->vhost, LWS_ADOPT_RAW_FILE_DESC,
                                      (lws_sock_file_fd_type){.filefd = listener},
                                      protocols[0].name, NULL) ||
           kb_no_memory(error);
}

static bool start_library(kb_server *server, kb_error *error) {
    const struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .gid = -1,
        .uid = -1,
        .user = server,
        .max_http_header_data = HEADER_BYTES,
        .retry_and_idle_policy = &keepalive,
    };
    lws_set_log_level(0, NULL); // strangers' bad requests must not fill the log
    return ((server->context = lws_create_context(&info)) &&
            (server->vhost = lws_create_vhost(server->context, &info))) ||
           kb_fail(error, "cannot start libwebsockets");
}

static void wake(void *context) {
    kb_server *server = context;
    pthread_mutex_lock(&server->context_lock);
    if (server->context)
        lws_cancel_service(server->context);
    pthread_mutex_unlock(&server->context_lock);
}

kb_server *kb_server_open(const kb_server_settings *settings, kb_error *error) {
    kb_server *server = calloc(1, sizeof *server);
    if (!server) {
        kb_no_memory(error);
        return NULL;
    }
    server->settings = *settings;
    server->site = (kb_site){.host = settings->host, .origin = settings->origin};
    pthread_mutex_init(&server->context_lock, NULL);
    raise_descriptor_limit(&server->settings.limits);
    const kb_hub_settings hub = {settings->data, settings->limits, kb_websocket_send, wake, server};
    if ((!settings->proxy || kb_address_read(settings->proxy, server->proxy) ||
         kb_refuse(error, "--proxy takes the proxy's IP address, such as 127.0.0.1")) &&
        start_library(server, error) &&
        (server->site.hub = server->hub = kb_hub_open(&hub, error)) &&
        start_listening(server, error))
        return server;
    kb_server_close(server);
    return NULL;
}

// The connections go first, which stops the searches that they wait for.
void kb_server_close(kb_server *server) {
    struct lws_context *context = server->context;
    pthread_mutex_lock(&server->context_lock);
    server->context = NULL;
    pthread_mutex_unlock(&server->context_lock);
    lws_sul_cancel(&server->alarm);
    if (context)
        lws_context_destroy(context);
    kb_hub_close(server->hub);
    pthread_mutex_destroy(&server->context_lock);
    free(server);
}

int kb_server_port(const kb_server *server) {
    return server->port;
}

// lws_service runs an alarm that is already due before it sleeps, and would then sleep on.
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    wake(lws_container_of(alarm, kb_server, alarm));
}

// Each turn of the loop polls every connection. With thousands, short turns would spend a core on
// that, so they are drawn out, and each takes in more messages.
static void pace_loop(const kb_server *server, double began) {
    double left = began + fmin(server->connections * TURN_PER_CONNECTION, LONGEST_TURN) - kb_now();
    if (left > 100 * TURN_PER_CONNECTION)
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
}

bool kb_server_run(kb_server *server, const atomic_bool *stop, kb_error *error) {
    while (!*stop) {
        double began = kb_now();
        // The library rounds its sleep down to whole milliseconds.
        double sleep = fmin(kb_hub_run(server->hub), LONGEST_SLEEP) + 1e-3;
        lws_sul_schedule(server->context, 0, &server->alarm, on_alarm, (lws_usec_t)(sleep * 1e6));
        if (lws_service(server->context, 0) < 0)
            return kb_fail(error, "libwebsockets has stopped");
        pace_loop(server, began);
    }
    return true;
}
