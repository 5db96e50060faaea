#include "server/hub/change.h"

#include "base/clock.h"
#include "server/hub/round.h"
#include <stdlib.h>

int64_t kb_hub_clock(const kb_hub *hub) {
    return (int64_t)(kb_now() + hub->clock_offset);
}

kb_change *kb_change_begin(kb_room *room, kb_error *error) {
    kb_change *change = calloc(1, sizeof *change);
    if ((change || kb_no_memory(error)) && kb_stored_copy(&change->next, &room->stored, error)) {
        change->room = room;
        return change;
    }
    free(change);
    return NULL;
}

void kb_change_drop(kb_change *change) {
    kb_stored_free(&change->next);
    json_decref(change->reply);
    free(change);
}

bool kb_change_commit(kb_hub *hub, kb_change *change, kb_error *error) {
    if (!kb_round_settle(change, error)) {
        kb_change_drop(change);
        return false;
    }
    change->next.changed = kb_hub_clock(hub);
    change->room->saving = true;
    STAILQ_INSERT_TAIL(&hub->changes, change, link);
    return true;
}

bool kb_change_commit_if(kb_call *call, kb_change *change, bool ok, kb_error *error) {
    if (!ok)
        kb_change_drop(change);
    if (!ok || !kb_change_commit(call->hub, change, error))
        return false;
    call->deferred = true;
    call->client->change = change;
    change->client = call->client;
    change->reply = json_incref(call->request.reply);
    json_integer_set(json_object_get(change->reply, "version"), change->next.version);
    return true;
}

bool kb_change_room(kb_call *call, kb_edit *edit, kb_error *error) {
    kb_change *change = kb_change_begin(call->room, error);
    return change && kb_change_commit_if(call, change, edit(call, change, error), error);
}

bool kb_change_delete(kb_hub *hub, kb_room *room, kb_error *error) {
    kb_change *change = kb_change_begin(room, error);
    if (change)
        change->deletes = true;
    return change && kb_change_commit(hub, change, error);
}
