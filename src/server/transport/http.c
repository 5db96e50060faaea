#include "server/transport/http.h"

#include "base/bits.h"
#include "server/transport/address.h"
#include "server/transport/pages.h"
#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#define HEADER_SIZE 256
#define HTTP_TOO_MANY_REQUESTS 429
#define CHUNK_BYTES (32 << 10)

static const char *const safety_headers[][2] = {
    {"content-security-policy:",
     "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
     "form-action 'self'; frame-ancestors 'none'"},
    {"x-content-type-options:", "nosniff"},
    {"referrer-policy:", "no-referrer"},
    {"cross-origin-opener-policy:", "same-origin"},
    {"cross-origin-resource-policy:", "same-origin"},
    {"cache-control:", "no-cache"}, // keep it, but ask whether it has changed
    {"vary:", "accept-encoding"},
};

#define PLAIN_TEXT "text/plain; charset=utf-8"

static const char *const types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
};

typedef struct {
    unsigned status;
    const char *type, *body, *end;
    const char *tag; // or NULL
    bool gzipped;
} response;

// "" if the request has none, and "?" if it is too long.
static const char *header(struct lws *socket, enum lws_token_indexes name, char *value) {
    return lws_hdr_copy(socket, value, HEADER_SIZE, name) < 0 ? "?" : value;
}

static bool add_header(struct lws *socket, const char *name, const char *value, unsigned char **at,
                       unsigned char *end) {
    return lws_add_http_header_by_name(socket, (const unsigned char *)name,
                                       (const unsigned char *)value, (int)strlen(value), at,
                                       end) == 0;
}

static bool send_headers(struct lws *socket, const response *it) {
    unsigned char buffer[LWS_PRE + 1024], *start = buffer + LWS_PRE, *at = start,
                                          *end = buffer + sizeof buffer;
    bool ok = lws_add_http_common_headers(socket, it->status, it->type,
                                          (lws_filepos_t)(it->end - it->body), &at, end) == 0 &&
              (!it->tag || add_header(socket, "etag:", it->tag, &at, end)) &&
              (!it->gzipped || add_header(socket, "content-encoding:", "gzip", &at, end));
    for (int i = 0; ok && i < KB_COUNT(safety_headers); i++)
        ok = add_header(socket, safety_headers[i][0], safety_headers[i][1], &at, end);
    return ok && lws_finalize_write_http_header(socket, start, &at, end) == 0;
}

static int send_body(struct lws *socket, kb_connection *connection) {
    unsigned char buffer[LWS_PRE + CHUNK_BYTES];
    if (!connection || !connection->body)
        return 0;
    int length = kb_min((int)(connection->body_end - connection->body), CHUNK_BYTES);
    memcpy(buffer + LWS_PRE, connection->body, (size_t)length);
    connection->body += length;
    bool last = connection->body == connection->body_end;
    if (lws_write(socket, buffer + LWS_PRE, (size_t)length,
                  last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) < 0)
        return -1;
    if (!last)
        return lws_callback_on_writable(socket) < 0 ? -1 : 0;
    connection->body = NULL;
    return lws_http_transaction_completed(socket) ? -1 : 0;
}

static int respond(struct lws *socket, kb_connection *connection, const response *it) {
    if (!send_headers(socket, it))
        return -1;
    if (it->status == HTTP_STATUS_NOT_MODIFIED || it->body == it->end ||
        lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI))
        return lws_http_transaction_completed(socket) ? -1 : 0;
    connection->body = it->body;
    connection->body_end = it->end;
    return lws_callback_on_writable(socket) < 0 ? -1 : 0;
}

// Says why, and hangs up.
static int refuse(struct lws *socket, unsigned status, const char *why) {
    unsigned char buffer[LWS_PRE + HEADER_SIZE];
    size_t length = (size_t)lws_snprintf((char *)buffer + LWS_PRE, HEADER_SIZE, "%s", why);
    if (send_headers(socket, &(response){status, PLAIN_TEXT, why, why + length, NULL, false}))
        lws_write(socket, buffer + LWS_PRE, length, LWS_WRITE_HTTP_FINAL);
    return -1;
}

// What follows the scheme of an origin, or NULL.
static const char *host_of(const char *origin) {
    return origin && (kb_skip(&origin, "http://") || kb_skip(&origin, "https://")) ? origin : NULL;
}

static bool is_same(const char *one, const char *other) {
    return one && other && strcasecmp(one, other) == 0;
}

// Another site can point its own name at 127.0.0.1, and its pages would then pass for ours. So a
// server that is meant for this machine alone answers only to addresses and to names that it knows.
static bool is_allowed_host(const kb_site *site, struct lws *socket) {
    char buffer[HEADER_SIZE], name[HEADER_SIZE];
    const char *host = header(socket, WSI_TOKEN_HOST, buffer);
    lws_snprintf(name, sizeof name, "%.*s", (int)strcspn(host, ":"), host);
    return !site->loopback || host[0] == '[' ||
           inet_pton(AF_INET, name, &(struct in_addr){0}) == 1 || is_same(name, "localhost") ||
           is_same(name, site->host) || is_same(host, host_of(site->origin));
}

// Browsers always say which site's page opens a socket; other programs need not.
static bool is_allowed_origin(const kb_site *site, struct lws *socket) {
    char buffers[2][HEADER_SIZE];
    const char *origin = header(socket, WSI_TOKEN_ORIGIN, buffers[0]);
    const char *host = header(socket, WSI_TOKEN_HOST, buffers[1]), *own = site->origin;
    // The proxy's name under another scheme is another site.
    return !*origin || is_same(origin, own) ||
           (is_same(host_of(origin), host) && !is_same(host, host_of(own)));
}

#define UNKNOWN_HOST                                                                               \
    "Kibitz does not answer to this name. Start it with --origin and this site's address.\n"

// Counts a socket that comes through the proxy against its visitor's address, if that is given.
static bool admit_forwarded(const kb_site *site, struct lws *socket) {
    kb_visitor *visitor = lws_get_opaque_user_data(socket);
    char address[KB_ADDRESS_SIZE];
    int size = lws_hdr_total_length(socket, WSI_TOKEN_X_FORWARDED_FOR) + 2;
    char *list = visitor->is_proxy && !visitor->address ? malloc((size_t)size) : NULL;
    bool known = list && lws_hdr_copy(socket, list, size, WSI_TOKEN_X_FORWARDED_FOR) > 0 &&
                 kb_address_forwarded(list, address);
    free(list);
    if (!known)
        return true;
    kb_address_to_network(address);
    visitor->address = kb_hub_admit(site->hub, address);
    return visitor->address;
}

static int check_upgrade(const kb_site *site, struct lws *socket, char *protocol) {
    char path[HEADER_SIZE];
    // An offer of HTTP/2 may be ignored. The library has no way to decline one, but it reads this
    // header again, and serves a plain request if it names nothing that it knows.
    if (is_same(protocol, "h2c")) {
        protocol[0] = '-';
        return 0;
    }
    if (!is_same(protocol, "websocket") ||
        strcmp(header(socket, WSI_TOKEN_GET_URI, path), "/socket") != 0)
        return refuse(socket, HTTP_STATUS_NOT_FOUND, "The WebSocket is at /socket.\n");
    if (!is_allowed_host(site, socket))
        return refuse(socket, HTTP_STATUS_FORBIDDEN, UNKNOWN_HOST);
    if (!is_allowed_origin(site, socket))
        return refuse(socket, HTTP_STATUS_FORBIDDEN, "Other sites may not use this socket.\n");
    if (!admit_forwarded(site, socket))
        return refuse(socket, HTTP_TOO_MANY_REQUESTS, "This address has too many connections.\n");
    return 0;
}

static const char *type_of(const char *path) {
    for (int i = 0; i < KB_COUNT(types); i++)
        if (is_same(strrchr(path, '.'), types[i][0]))
            return types[i][1];
    return PLAIN_TEXT;
}

static int serve_page(struct lws *socket, kb_connection *connection, const kb_page *page) {
    char buffer[HEADER_SIZE], tag[HEADER_SIZE];
    bool gzipped = strstr(header(socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING, buffer), "gzip");
    lws_snprintf(tag, sizeof tag, "W/\"%s\"", page->hash);
    bool cached = strstr(header(socket, WSI_TOKEN_HTTP_IF_NONE_MATCH, buffer), page->hash);
    return respond(socket, connection,
                   &(response){cached ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK,
                               type_of(page->path), gzipped ? page->gzipped : page->bytes,
                               gzipped ? page->gzipped_end : page->end, tag, gzipped});
}

static int serve(const kb_site *site, struct lws *socket, kb_connection *connection,
                 const char *path) {
    static const char missing[] = "There is no such page.\n";
    if (!is_allowed_host(site, socket))
        return refuse(socket, HTTP_STATUS_FORBIDDEN, UNKNOWN_HOST);
    if (!lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) &&
        !lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI))
        return refuse(socket, HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    for (const kb_page *page = kb_pages; page->path; page++)
        if (strcmp(page->path, strcmp(path, "/") == 0 ? "/index.html" : path) == 0)
            return serve_page(socket, connection, page);
    return respond(socket, connection,
                   &(response){HTTP_STATUS_NOT_FOUND, PLAIN_TEXT, missing,
                               missing + strlen(missing), NULL, false});
}

int kb_http_event(const kb_site *site, struct lws *socket, enum lws_callback_reasons reason,
                  kb_connection *connection, void *in, size_t length) {
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return check_upgrade(site, socket, in);
    case LWS_CALLBACK_HTTP:
        return serve(site, socket, connection, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return send_body(socket, connection);
    default:
        return lws_callback_http_dummy(socket, reason, connection, in, length);
    }
}
