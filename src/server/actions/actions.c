#include "server/actions/actions.h"

static const kb_action *const lists[] = {
    kb_play_actions, kb_create_actions, kb_seat_actions,   kb_host_actions,
    kb_chat_actions, kb_lobby_actions,  kb_player_actions, kb_history_actions,
};

const kb_action *kb_action_for(const json_t *message) {
    const char *name = json_string_value(json_object_get(message, "do"));
    if (!name || (strcmp(name, "hint") == 0 && json_is_string(json_object_get(message, "record"))))
        return NULL;
    for (int i = 0; i < KB_COUNT(lists); i++)
        for (const kb_action *action = lists[i]; action->kind.name; action++)
            if (strcmp(name, action->kind.name) == 0)
                return action;
    return NULL;
}

kb_room *kb_action_room(const kb_action *action, const kb_client *client, const json_t *message) {
    if (action && action->find_room)
        return action->find_room(client, message);
    return action && action->needs & KB_NEEDS_ROOM ? client->room : NULL;
}
