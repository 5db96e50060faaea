// Getting ready, playing, asking for help, and handing over to the bot.
#include "server/actions/actions.h"

#include "server/hub/change.h"
#include "server/hub/engine_job.h"
#include "server/hub/late_move.h"
#include "server/hub/permissions.h"
#include "server/hub/room.h"
#include "server/hub/round.h"
#include <limits.h>

static bool read_version(kb_call *call, int *version, kb_error *error) {
    *version = -1;
    return kb_request_int(&call->request, "version", 0, INT_MAX, version, error) &&
           (*version >= 0 || kb_refuse(error, "the request needs \"%s\"", "version"));
}

static bool check_version(kb_call *call, kb_error *error) {
    int version;
    return read_version(call, &version, error) &&
           (version == call->room->stored.version ||
            kb_deny(call, "stale", error, "the game has moved on"));
}

static void reply_version(kb_call *call) {
    kb_request *request = &call->request;
    kb_reply_set(request, request->reply, "version", json_integer(call->room->stored.version));
}

static bool change_game(kb_call *call, kb_edit *edit, kb_error *error) {
    reply_version(call);
    return kb_change_room(call, edit, error);
}

// Whoever has seen their cards has begun the game, or they could deal until a hand pleased them.
static void forfeit_for_new_deal(kb_call *call, kb_change *change) {
    kb_stored_room *next = &change->next;
    int seat = call->client->seat;
    if (kb_why_not_resign(call->room, seat) ||
        !(next->table.record.setup.game->cards || next->lineup[seat].own_moves))
        return;
    change->resigned = next->resigned = seat + 1;
    kb_stored_count_game(next);
}

// Between games, the deal follows by itself once all are ready.
static bool get_ready(kb_call *call, kb_change *change, kb_error *error) {
    kb_stored_room *next = &change->next;
    int seat = call->client->seat;
    bool ready = true;
    if (!kb_request_flag(&call->request, "ready", &ready, error))
        return false;
    if (seat != KB_NOBODY)
        next->seats[seat].away = false;
    if (seat != KB_NOBODY && !kb_stored_is_playing(next)) {
        next->seats[seat].ready = ready;
        return true;
    }
    if (!ready)
        return true;
    forfeit_for_new_deal(call, change);
    return kb_round_deal(next, error);
}

static bool give_game_up(kb_call *call, kb_change *change, kb_error *error) {
    (void)error;
    change->next.resigned = call->client->seat + 1;
    change->next.version++;
    return true;
}

// A room of bots keeps its watchers' wish with the first seat.
static bool ask_to_skip(kb_call *call, kb_change *change, kb_error *error) {
    (void)error;
    change->next.lineup[kb_max(call->client->seat, 0)].skips = true;
    return true;
}

// Not by `version`, which the bots move on while a person makes up their mind.
static bool check_deal(kb_call *call, kb_error *error) {
    int deal = 0;
    return kb_request_int(&call->request, "deal", 1, INT_MAX, &deal, error) &&
           (deal || kb_refuse(error, "the request needs \"%s\"", "deal")) &&
           (deal == call->room->stored.deal ||
            kb_deny(call, "stale", error, "the game has moved on"));
}

static bool read_move(kb_call *call, const char *typed, kb_move *move, kb_error *error) {
    const kb_style style = {.screen = true, .lang = error->lang};
    if (!kb_check_permission(call, kb_why_not_play, error))
        return false;
    if (!kb_check_permission(call, kb_why_not_act, error)) {
        call->code = "not_your_turn";
        return false;
    }
    if (kb_record_read_move_by(&call->room->stored.table.record, call->client->seat, typed, &style,
                               move, error))
        return true;
    call->code = error->status == KB_BAD_INPUT ? "illegal" : NULL;
    return false;
}

static bool make_move(kb_call *call, kb_change *change, kb_error *error) {
    kb_stored_room *next = &change->next;
    const char *typed = NULL;
    int seat = call->client->seat, version;
    bool automatic = false;
    kb_move move;
    if (!read_version(call, &version, error) ||
        !kb_request_text(&call->request, "move", &typed, error) ||
        !kb_request_flag(&call->request, "auto", &automatic, error) ||
        !(version == next->version ? read_move(call, typed, &move, error)
                                   : kb_read_late_move(call, version, typed, &move, error)))
        return false;
    if (!automatic)
        next->seats[seat].away = false;
    return kb_round_play(next, seat, move, KB_PERSON_MOVES, error);
}

static bool take_back(kb_call *call, kb_change *change, kb_error *error) {
    (void)error;
    kb_stored_room *next = &change->next;
    next->undone = ++next->version;
    next->helped = true;
    next->lineup[call->client->seat].skips = false;
    next->seats[call->client->seat].away = false;
    return kb_table_undo(&next->table, call->client->seat);
}

static bool start(kb_call *call, kb_error *error) {
    return kb_check_permission(call, kb_why_not_start, error) &&
           change_game(call, get_ready, error);
}

static bool again(kb_call *call, kb_error *error) {
    return (kb_request_field(&call->request, "deal") ? check_deal : check_version)(call, error) &&
           kb_check_permission(call, kb_why_not_again, error) &&
           change_game(call, get_ready, error);
}

static bool resign(kb_call *call, kb_error *error) {
    return check_deal(call, error) && kb_check_permission(call, kb_why_not_resign, error) &&
           change_game(call, give_game_up, error);
}

static bool skip(kb_call *call, kb_error *error) {
    return check_deal(call, error) && kb_check_permission(call, kb_why_not_skip, error) &&
           change_game(call, ask_to_skip, error);
}

static bool move(kb_call *call, kb_error *error) {
    return change_game(call, make_move, error);
}

static bool undo(kb_call *call, kb_error *error) {
    return check_version(call, error) && kb_check_permission(call, kb_why_not_undo, error) &&
           change_game(call, take_back, error);
}

// The game is stored as unrated before the hint is given.
static bool note_help(kb_call *call, kb_change *change, kb_error *error) {
    (void)call;
    (void)error;
    change->next.helped = true;
    change->repeats = true;
    return true;
}

static bool hint(kb_call *call, kb_error *error) {
    const kb_stored_room *stored = &call->room->stored;
    bool counter_only = false;
    reply_version(call);
    if (!kb_request_flag(&call->request, "counter", &counter_only, error) ||
        !kb_check_permission(call, kb_why_not_hint, error))
        return false;
    return counter_only || stored->helped ? kb_engine_job_hint(call, counter_only, error)
                                          : kb_change_room(call, note_help, error);
}

static bool set_away(kb_call *call, bool away, kb_error *error) {
    int seat = call->client->seat;
    if (seat == KB_NOBODY || call->room->stored.seats[seat].away == away) {
        kb_room_mark_for_snapshot(call->hub, call->room);
        return true;
    }
    kb_change *change = kb_change_begin(call->room, error);
    if (change)
        change->next.seats[seat].away = away;
    return change && kb_change_commit_if(call, change, true, error);
}

static bool away(kb_call *call, kb_error *error) {
    return kb_check_permission(call, kb_why_not_play, error) && set_away(call, true, error);
}

static bool back(kb_call *call, kb_error *error) {
    return set_away(call, false, error);
}

const kb_action kb_play_actions[] = {
    {.kind = {"move", {"move", "version", "auto"}, NULL}, .act = move, .needs = KB_NEEDS_ROOM},
    {.kind = {"start", {"ready"}, NULL}, .act = start, .needs = KB_NEEDS_ROOM},
    {.kind = {"again", {"version", "deal", "ready"}, NULL}, .act = again, .needs = KB_NEEDS_ROOM},
    {.kind = {"resign", {"deal"}, NULL}, .act = resign, .needs = KB_NEEDS_ROOM},
    {.kind = {"skip", {"deal"}, NULL}, .act = skip, .needs = KB_NEEDS_ROOM},
    {.kind = {"undo", {"version"}, NULL}, .act = undo, .needs = KB_NEEDS_ROOM},
    {.kind = {"hint", {"counter"}, NULL}, .act = hint, .needs = KB_NEEDS_ROOM},
    {.kind.name = "away", .act = away, .needs = KB_NEEDS_ROOM},
    {.kind.name = "back", .act = back, .needs = KB_NEEDS_ROOM},
    {.act = NULL},
};
