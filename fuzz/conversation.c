#include "conversation.h"

#include "base/clock.h"
#include "check.h"
#include "server/hub/hub.h"
#include <jansson.h>

#define CONNECTIONS 3
#define WAIT_SECONDS 0.1 // a search that takes longer goes on beside the next messages
#define VALUE_BYTES 80

typedef struct {
    kb_client *client;
    int unanswered;
    json_int_t version;     // these are from its last snapshot
    char move[VALUE_BYTES]; // the first that is legal
} connection;

static struct {
    const char *mark, *key;
    char value[VALUE_BYTES];
} latest[] = {{"$R", "room", ""},
              {"$T", "token", ""},
              {"$S", "secret", ""},
              {"$D", "device", ""},
              {"$P", "person", ""}};

static void remember(const json_t *text, char *value) {
    if (json_is_string(text))
        snprintf(value, VALUE_BYTES, "%s", json_string_value(text));
}

static bool is_among(const json_t *seat, const json_t *seats) {
    for (size_t i = 0; i < json_array_size(seats); i++)
        if (json_equal(seat, json_array_get(seats, i)))
            return true;
    return false;
}

// Until the game is over, a snapshot shows no hand but the connection's own.
static void check_snapshot(const json_t *snapshot) {
    const char *phase, *game;
    json_t *seat, *state, *record;
    REQUIRE(json_unpack((json_t *)snapshot, "{s{ss ss so} so so}", "room", "phase", &phase, "game",
                        &game, "seat", &seat, "state", &state, "record", &record) == 0);
    if (strcmp(phase, "over") == 0 || strstr(game, "open=on"))
        return;
    REQUIRE(json_is_null(record) && !json_object_get(state, "hands"));
    REQUIRE(!json_is_null(seat) || !json_array_size(json_object_get(state, "hand")));
    REQUIRE(is_among(seat, json_object_get(state, "actors")) ||
            !json_array_size(json_object_get(state, "moves")));
}

static void take_message(void *peer, const char *text, size_t length) {
    connection *to = peer;
    json_t *message = json_loadb(text, length, 0, NULL);
    REQUIRE(json_is_object(message));
    const char *event = json_string_value(json_object_get(message, "event"));
    if (!event) {
        REQUIRE(to->unanswered-- > 0);
        REQUIRE(!json_object_get(message, "error") == !json_object_get(message, "code"));
        for (int i = 0; i < KB_COUNT(latest); i++)
            remember(json_object_get(message, latest[i].key), latest[i].value);
    } else if (strcmp(event, "room") == 0) {
        check_snapshot(message);
        const json_t *moves = json_object_get(json_object_get(message, "state"), "moves");
        remember(json_array_get(moves, 0), to->move);
        to->version =
            json_integer_value(json_object_get(json_object_get(message, "room"), "version"));
    }
    json_decref(message);
}

static void hang_up(connection *it) {
    if (it->client)
        kb_hub_disconnect(it->client);
    *it = (connection){0};
}

// Adds what the start of `*line` stands for, and moves past it.
static void expand(const connection *from, const char **line, kb_text *text) {
    for (int i = 0; i < KB_COUNT(latest); i++)
        if (kb_skip(line, latest[i].mark)) {
            kb_text_add(text, "%s", latest[i].value);
            return;
        }
    if (kb_skip(line, "$V"))
        kb_text_add(text, "%" JSON_INTEGER_FORMAT, from->version);
    else if (kb_skip(line, "$M"))
        kb_text_add(text, "%s", from->move);
    else
        kb_text_add(text, "%c", *(*line)++);
}

static void send_line(kb_hub *hub, connection *from, const char *line) {
    kb_text text = {0};
    while (*line)
        expand(from, &line, &text);
    if (!from->client)
        from->client = kb_hub_connect(hub, from, NULL);
    from->unanswered++;
    if (!kb_hub_receive(from->client, kb_text_string(&text), text.length))
        hang_up(from);
    kb_text_free(&text);
    for (double deadline = kb_now() + WAIT_SECONDS;;) {
        kb_hub_run(hub);
        if (!from->unanswered || kb_now() > deadline)
            return;
        REQUIRE(!kb_hub_is_idle(hub));
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    }
}

void converse(const char *folder, char *lines) {
    const kb_hub_settings settings = {
        .data = folder, .limits = KB_DEFAULT_SERVER_LIMITS, .send = take_message};
    connection connections[CONNECTIONS] = {0};
    kb_hub *hub = kb_hub_open(&settings, &(kb_error){0});
    REQUIRE(hub);
    for (int i = 0; i < KB_COUNT(latest); i++)
        latest[i].value[0] = '\0';
    while (lines) {
        const char *line = kb_split(&lines, "\n");
        connection *from = &connections[(unsigned char)*line % CONNECTIONS];
        if (*line && line[1])
            send_line(hub, from, line + 1);
        else if (*line)
            hang_up(from);
    }
    for (int i = 0; i < CONNECTIONS; i++)
        hang_up(&connections[i]);
    kb_hub_close(hub);
}
