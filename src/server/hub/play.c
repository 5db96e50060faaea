// The messages that play a room's game.
#include "server/hub/actions.h"

#include "server/hub/change.h"
#include "server/hub/engine_job.h"
#include "server/hub/permissions.h"
#include <limits.h>

static bool check_version(kb_call *call, kb_error *error) {
    int version = -1;
    if (!kb_request_int(&call->request, "version", 0, INT_MAX, &version, error))
        return false;
    if (version < 0)
        return kb_refuse(error, "the request needs \"%s\"", "version");
    return version == call->room->stored.version ||
           kb_deny(call, "stale", error, "the game has moved on");
}

// Changes the game by `edit`, which gives it its next version. Whoever plays is no longer away.
static bool change_game(kb_call *call, bool (*edit)(kb_call *, kb_stored_room *, kb_error *),
                        kb_error *error) {
    kb_request *request = &call->request;
    kb_change *change = kb_change_begin(call->room, error);
    if (!change)
        return false;
    bool edited = edit(call, &change->next, error);
    change->enters = true;
    change->seat = call->client->seat;
    kb_reply_set(request, request->reply, "version", json_integer(change->next.version));
    return kb_change_commit_if(call, change, edited);
}

static bool deal(kb_call *call, kb_stored_room *next, kb_error *error) {
    (void)call;
    return kb_stored_deal(next, error);
}

static bool make_move(kb_call *call, kb_stored_room *next, kb_error *error) {
    const kb_style style = {.screen = true, .lang = error->lang};
    const char *typed = NULL;
    kb_move move;
    if (!kb_request_text(&call->request, "move", &typed, error))
        return false;
    next->version++;
    if (kb_record_read_move(&next->table.record, typed, &style, &move, error) &&
        kb_table_play(&next->table, move, &style, error))
        return true;
    call->code = error->status == KB_BAD_INPUT ? "illegal" : NULL;
    return false;
}

static bool take_back(kb_call *call, kb_stored_room *next, kb_error *error) {
    (void)error;
    next->version++;
    return kb_table_undo(&next->table, call->client->seat);
}

static bool start(kb_call *call, kb_error *error) {
    return kb_check_permission(call, kb_why_not_start, error) && change_game(call, deal, error);
}

static bool again(kb_call *call, kb_error *error) {
    return check_version(call, error) && kb_check_permission(call, kb_why_not_again, error) &&
           change_game(call, deal, error);
}

static bool move(kb_call *call, kb_error *error) {
    if (!check_version(call, error) || !kb_check_permission(call, kb_why_not_play, error))
        return false;
    if (kb_check_permission(call, kb_why_not_move, error))
        return change_game(call, make_move, error);
    call->code = "not_your_turn";
    return false;
}

static bool undo(kb_call *call, kb_error *error) {
    return check_version(call, error) && kb_check_permission(call, kb_why_not_undo, error) &&
           change_game(call, take_back, error);
}

static bool hint(kb_call *call, kb_error *error) {
    kb_request *request = &call->request;
    bool counter_only = false;
    kb_reply_set(request, request->reply, "version", json_integer(call->room->stored.version));
    return kb_request_flag(request, "counter", &counter_only, error) &&
           kb_check_permission(call, kb_why_not_hint, error) &&
           kb_engine_job_hint(call, counter_only, error);
}

const kb_action kb_start_action = {{"start", {NULL}, NULL}, start, true};
const kb_action kb_again_action = {{"again", {"version"}, NULL}, again, true};
const kb_action kb_move_action = {{"move", {"move", "version"}, NULL}, move, true};
const kb_action kb_undo_action = {{"undo", {"version"}, NULL}, undo, true};
const kb_action kb_hint_action = {{"hint", {"counter"}, NULL}, hint, true};
