// Messages to the server, one to a line after the number of its connection, such as `1{"do":...}`.
// $R, $T, $S, $D and $P stand for the latest room, token, secret, device and person.
// A number alone closes that connection.
#include "base/clock.h"
#include "check.h"
#include "server/hub/hub.h"
#include <jansson.h>

#define CONNECTIONS 3
#define WAIT_SECONDS 0.1 // seconds; a search that takes longer goes on beside the next messages
#define SECRET_BYTES 80

typedef struct {
    kb_client *client;
    int unanswered;
} connection;

static char room[SECRET_BYTES], token[SECRET_BYTES], secret[SECRET_BYTES], device[SECRET_BYTES],
    person[SECRET_BYTES];

static void remember(const json_t *reply, const char *key, char *latest) {
    const char *value = json_string_value(json_object_get(reply, key));
    if (value)
        snprintf(latest, SECRET_BYTES, "%s", value);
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
    REQUIRE(json_equal(seat, json_object_get(state, "turn")) ||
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
        remember(message, "room", room);
        remember(message, "token", token);
        remember(message, "secret", secret);
        remember(message, "device", device);
        remember(message, "person", person);
    } else if (strcmp(event, "room") == 0) {
        check_snapshot(message);
    }
    json_decref(message);
}

static void hang_up(connection *it) {
    if (it->client)
        kb_hub_disconnect(it->client);
    *it = (connection){0};
}

static void send_line(kb_hub *hub, connection *from, const char *line) {
    kb_text text = {0};
    while (*line)
        if (kb_skip(&line, "$R"))
            kb_text_add(&text, "%s", room);
        else if (kb_skip(&line, "$T"))
            kb_text_add(&text, "%s", token);
        else if (kb_skip(&line, "$S"))
            kb_text_add(&text, "%s", secret);
        else if (kb_skip(&line, "$D"))
            kb_text_add(&text, "%s", device);
        else if (kb_skip(&line, "$P"))
            kb_text_add(&text, "%s", person);
        else
            kb_text_add(&text, "%c", *line++);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const kb_hub_settings settings = {.limits = KB_DEFAULT_SERVER_LIMITS, .send = take_message};
    connection connections[CONNECTIONS] = {0};
    kb_hub *hub = kb_hub_open(&settings, &(kb_error){0}); // its database is in memory
    REQUIRE(hub);
    room[0] = token[0] = secret[0] = device[0] = person[0] = '\0';
    char *text = text_of(data, size);
    for (char *rest = text; rest;) {
        const char *line = kb_split(&rest, "\n");
        connection *from = &connections[(unsigned char)*line % CONNECTIONS];
        if (*line && line[1])
            send_line(hub, from, line + 1);
        else if (*line)
            hang_up(from);
    }
    for (int i = 0; i < CONNECTIONS; i++)
        hang_up(&connections[i]);
    kb_hub_close(hub);
    free(text);
    return 0;
}
