// The messages that play a room's game, and who may send them when.
#include "server/hub/room.h"

#include <limits.h>

static const char *against_spectator(int seat) {
    return seat == KB_NOBODY ? KB_TR("you are only watching") : NULL;
}

static const char *against_playing(const kb_room *room, int seat) {
    if (!room->saved.deal)
        return KB_TR("the game has not started");
    return kb_saved_turn(&room->saved) == KB_NOBODY ? KB_TR("the game is over")
                                                    : against_spectator(seat);
}

const char *kb_against_start(const kb_room *room, int seat) {
    return room->saved.deal ? KB_TR("the game has already started") : against_spectator(seat);
}

const char *kb_against_move(const kb_room *room, int seat) {
    const char *objection = against_playing(room, seat);
    return objection || kb_saved_turn(&room->saved) == seat ? objection
                                                            : KB_TR("it is not your turn");
}

const char *kb_against_hint(const kb_room *room, int seat) {
    return room->saved.dealt_to > 1 ? KB_TR("there is no help in a game with other people")
                                    : against_playing(room, seat);
}

// Not after the end either, when the whole deal has been shown.
const char *kb_against_undo(const kb_room *room, int seat) {
    const char *objection = kb_against_hint(room, seat);
    kb_saved trial;
    if (objection)
        return objection;
    bool undone =
        kb_saved_copy(&trial, &room->saved, &(kb_error){0}) && kb_table_undo(&trial.table, seat);
    kb_saved_free(&trial);
    return undone ? NULL : KB_TR("you have no move to take back");
}

const char *kb_against_again(const kb_room *room, int seat) {
    const kb_saved *saved = &room->saved;
    if (!saved->deal)
        return KB_TR("the game has not started");
    if (kb_saved_turn(saved) != KB_NOBODY && kb_saved_people(saved) > 1)
        return KB_TR("wait for the end of this game");
    return saved->mode == KB_MODE_WATCH ? NULL : against_spectator(seat);
}

bool kb_call_check(kb_call *call, kb_objection *against, kb_error *error) {
    const char *objection = against(call->room, call->client->seat);
    return !objection || kb_deny(call, "not_allowed", error, "%s", kb_tr(error->lang, objection));
}

static bool check_version(kb_call *call, kb_error *error) {
    int version = -1;
    if (!kb_request_int(&call->request, "version", 0, INT_MAX, &version, error))
        return false;
    if (version < 0)
        return kb_refuse(error, "the request needs \"%s\"", "version");
    return version == call->room->saved.version ||
           kb_deny(call, "stale", error, "the game has moved on");
}

// Changes the game by `edit`, which gives it its next version. Whoever plays is no longer away.
static bool change_game(kb_call *call, bool (*edit)(kb_call *, kb_saved *, kb_error *),
                        kb_error *error) {
    kb_request *request = &call->request;
    kb_change *change = kb_change_begin(call->room, error);
    if (!change)
        return false;
    bool edited = edit(call, &change->next, error);
    change->enters = true;
    change->seat = call->client->seat;
    kb_reply_set(request, request->reply, "version", json_integer(change->next.version));
    return kb_change_settle(call, change, edited);
}

static bool deal(kb_call *call, kb_saved *next, kb_error *error) {
    (void)call;
    return kb_saved_deal(next, error);
}

static bool make_move(kb_call *call, kb_saved *next, kb_error *error) {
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

static bool take_back(kb_call *call, kb_saved *next, kb_error *error) {
    (void)error;
    next->version++;
    return kb_table_undo(&next->table, call->client->seat);
}

static bool start(kb_call *call, kb_error *error) {
    return kb_call_check(call, kb_against_start, error) && change_game(call, deal, error);
}

static bool again(kb_call *call, kb_error *error) {
    return check_version(call, error) && kb_call_check(call, kb_against_again, error) &&
           change_game(call, deal, error);
}

static bool move(kb_call *call, kb_error *error) {
    if (!check_version(call, error) || !kb_call_check(call, against_playing, error))
        return false;
    if (kb_call_check(call, kb_against_move, error))
        return change_game(call, make_move, error);
    call->code = "not_your_turn";
    return false;
}

static bool undo(kb_call *call, kb_error *error) {
    return check_version(call, error) && kb_call_check(call, kb_against_undo, error) &&
           change_game(call, take_back, error);
}

static bool hint(kb_call *call, kb_error *error) {
    kb_request *request = &call->request;
    bool counter_only = false;
    kb_reply_set(request, request->reply, "version", json_integer(call->room->saved.version));
    return kb_request_flag(request, "counter", &counter_only, error) &&
           kb_call_check(call, kb_against_hint, error) && kb_ask_hint(call, counter_only, error);
}

const kb_action kb_start_action = {{"start", {NULL}, NULL}, start, true};
const kb_action kb_again_action = {{"again", {"version"}, NULL}, again, true};
const kb_action kb_move_action = {{"move", {"move", "version"}, NULL}, move, true};
const kb_action kb_undo_action = {{"undo", {"version"}, NULL}, undo, true};
const kb_action kb_hint_action = {{"hint", {"counter"}, NULL}, hint, true};
