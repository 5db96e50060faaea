#include "server/hub/change.h"

#include <stdlib.h>
#include <time.h>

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

void kb_change_commit(kb_hub *hub, kb_change *change) {
    change->next.changed = time(NULL);
    change->room->saving = true;
    STAILQ_INSERT_TAIL(&hub->changes, change, link);
}

bool kb_change_commit_if(kb_call *call, kb_change *change, bool ok) {
    if (!ok) {
        kb_change_drop(change);
        return false;
    }
    call->deferred = true;
    call->client->change = change;
    change->client = call->client;
    change->reply = json_incref(call->request.reply);
    kb_change_commit(call->hub, change);
    return true;
}
