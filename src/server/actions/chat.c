// Talking in a room. Nothing of it is stored.
#include "server/actions/actions.h"

#include "server/hub/nickname.h"
#include "server/hub/permissions.h"
#include "server/hub/send.h"
#include "server/hub/shares.h"

#define MAX_CHAT 140 // characters
#define MAX_KEY 40
#define KEPT_LINES 20
#define MAX_MUTED 64

// Each reader's page says these in its own language.
static const char *const phrases[] = {
    "hello", "good_luck",  "well_played", "thanks",    "oops", "sorry",
    "hurry", "one_moment", "one_more",    "good_game", "bye",  NULL,
};

static bool hears(const kb_client *client, const json_t *line) {
    const json_t *person = json_object_get(line, "person");
    for (size_t i = 0; i < json_array_size(client->muted); i++)
        if (json_equal(json_array_get(client->muted, i), person))
            return false;
    return client->player[0] && !json_is_true(client->muted);
}

static bool was_said(const kb_call *call, const char *key) {
    for (size_t i = 0; *key && i < json_array_size(call->room->chat); i++) {
        const char *person, *its_key;
        if (json_unpack(json_array_get(call->room->chat, i), "{ss ss}", "person", &person, "key",
                        &its_key) == 0 &&
            strcmp(person, call->client->person) == 0 && strcmp(key, its_key) == 0)
            return true;
    }
    return false;
}

// Takes over `line`.
static bool publish(kb_room *room, json_t *line, kb_error *error) {
    room->chat = room->chat ? room->chat : json_array();
    if (json_array_append_new(room->chat, line) != 0)
        return kb_no_memory(error);
    if (json_array_size(room->chat) > KEPT_LINES)
        json_array_remove(room->chat, 0);
    kb_client *client;
    LIST_FOREACH(client, &room->clients, in_room) {
        if (hears(client, line))
            kb_client_send(client, json_pack("{ss sO}", "event", "chat", "line", line));
    }
    return true;
}

static bool say(kb_call *call, kb_error *error) {
    kb_client *client = call->client;
    char text[4 * MAX_CHAT + 1] = "", key[4 * MAX_KEY + 1] = "";
    const char *phrase = "";
    if (!kb_read_line_of_text(call, "text", MAX_CHAT, text))
        return kb_refuse(error, "a message is one line of at most %d characters", MAX_CHAT);
    if (!kb_read_line_of_text(call, "key", MAX_KEY, key))
        return kb_refuse(error, "\"key\" must be a string of at most %d characters", MAX_KEY);
    if (!kb_request_text(&call->request, "phrase", &phrase, error))
        return false;
    if (*phrase ? *text || kb_find_word(phrases, phrase) < 0 : !*text)
        return kb_refuse(error, "say takes either a \"text\" or a known \"phrase\"");
    if (was_said(call, key))
        return true;
    if (!kb_check_permission(call, kb_why_not_say, error))
        return false;
    if (!kb_ration_left(client, KB_CHAT))
        return kb_deny(call, "busy", error, "too many messages; wait a moment");
    kb_ration_spend(client, KB_CHAT);
    const char *nickname =
        client->seat == KB_NOBODY ? client->shown : call->room->stored.seats[client->seat].nickname;
    return publish(call->room,
                   json_pack("{ss ss so ss? ss? ss?}", "person", client->person, "nickname",
                             nickname, "seat", kb_json_seat(client->seat), "text",
                             *text ? text : NULL, "phrase", *phrase ? phrase : NULL, "key",
                             *key ? key : NULL),
                   error);
}

static bool recent_chat(kb_call *call, kb_error *error) {
    (void)error;
    json_t *lines = json_array();
    for (size_t i = 0; i < json_array_size(call->room->chat); i++)
        if (hears(call->client, json_array_get(call->room->chat, i)))
            json_array_append(lines, json_array_get(call->room->chat, i));
    kb_reply_set(&call->request, call->request.reply, "lines", lines);
    return true;
}

static bool mute(kb_call *call, kb_error *error) {
    const json_t *people = kb_request_field(&call->request, "people");
    bool all = false,
         ok = !people || (json_is_array(people) && json_array_size(people) <= MAX_MUTED);
    for (size_t i = 0; ok && i < json_array_size(people); i++)
        ok = json_string_length(json_array_get(people, i)) == KB_PERSON_SIZE - 1;
    if (!ok)
        return kb_refuse(error, "\"people\" must be a list of at most %d people", MAX_MUTED);
    if (!kb_request_flag(&call->request, "all", &all, error))
        return false;
    json_decref(call->client->muted);
    call->client->muted = all ? json_true() : json_deep_copy(people);
    return true;
}

const kb_action kb_chat_actions[] = {
    {.kind = {"say", {"text", "phrase", "key"}, NULL},
     .act = say,
     .needs = KB_NEEDS_ROOM | KB_NEEDS_PLAYER},
    {.kind.name = "chat", .act = recent_chat, .needs = KB_NEEDS_ROOM | KB_NEEDS_PLAYER},
    {.kind = {"mute", {"people", "all"}, NULL}, .act = mute},
    {.act = NULL},
};
