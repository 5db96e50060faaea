#include "server/hub/permissions.h"

#include "table/forfeit.h"

static const char *why_not_seated(int seat) {
    return seat == KB_NOBODY ? KB_TR("you are only watching") : NULL;
}

const char *kb_why_not_play(const kb_room *room, int seat) {
    if (!room->stored.dealt)
        return KB_TR("the game has not started");
    return kb_stored_turn(&room->stored) == KB_NOBODY ? KB_TR("the game is over")
                                                      : why_not_seated(seat);
}

// Never during a game: whoever took a bot's seat then would see a second hand.
const char *kb_why_not_sit(const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    if (stored->mode != KB_MODE_SHARED)
        return KB_TR("this room is not shared");
    if (kb_stored_turn(stored) != KB_NOBODY)
        return KB_TR("wait for the end of this game");
    bool full = seat == KB_NOBODY && kb_stored_people(stored) == kb_stored_seat_count(stored);
    return full ? KB_TR("every seat is taken") : NULL;
}

const char *kb_why_not_start(const kb_room *room, int seat) {
    return room->stored.dealt ? KB_TR("the game has already started") : why_not_seated(seat);
}

const char *kb_why_not_act(const kb_room *room, int seat) {
    const char *reason = kb_why_not_play(room, seat);
    return reason || kb_stored_actors(&room->stored) >> seat & 1 ? reason
                                                                 : KB_TR("it is not your turn");
}

const char *kb_why_not_move(const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    const char *reason = kb_why_not_act(room, seat);
    if (reason || seat == kb_stored_turn(stored))
        return reason;
    kb_move moves[KB_MAX_MOVES];
    return kb_moves_of(kb_stored_rules(stored), &stored->table.record.state, seat, moves)
               ? NULL
               : KB_TR("it is not your turn");
}

const char *kb_why_not_hint(const kb_room *room, int seat) {
    return room->stored.dealt_to > 1 ? KB_TR("there is no help in a game with other people")
                                     : kb_why_not_play(room, seat);
}

// Not after the end either, when the whole deal has been shown.
const char *kb_why_not_undo(const kb_room *room, int seat) {
    const char *reason = kb_why_not_hint(room, seat);
    kb_stored_room trial;
    if (reason)
        return reason;
    bool undone =
        kb_stored_copy(&trial, &room->stored, &(kb_error){0}) && kb_table_undo(&trial.table, seat);
    kb_stored_free(&trial);
    return undone ? NULL : KB_TR("you have no move to take back");
}

const char *kb_why_not_again(const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    if (!stored->dealt)
        return KB_TR("the game has not started");
    if (kb_stored_turn(stored) != KB_NOBODY && kb_stored_people(stored) > 1)
        return KB_TR("wait for the end of this game");
    return stored->mode == KB_MODE_WATCH ? NULL : why_not_seated(seat);
}

const char *kb_why_not_resign(const kb_room *room, int seat) {
    const char *reason = kb_why_not_play(room, seat);
    if (reason)
        return reason;
    if (room->stored.dealt_to > 1)
        return KB_TR("others are playing too; you can give up your seat");
    return kb_is_out(&room->stored.table.record, seat) ? KB_TR("you are out already") : NULL;
}

const char *kb_why_not_skip(const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    const char *reason = kb_why_not_play(room, stored->mode == KB_MODE_WATCH ? 0 : seat);
    for (int i = 0; !reason && i < kb_stored_seat_count(stored); i++)
        if (kb_stored_has_person(stored, i) && !kb_is_out(&stored->table.record, i))
            reason = KB_TR("a person is still in the game");
    return reason;
}

const char *kb_why_not_adjust(const kb_room *room, int seat) {
    if (kb_stored_people(&room->stored) > 1)
        return KB_TR("wait for the end of this game");
    return room->stored.mode == KB_MODE_WATCH ? NULL : why_not_seated(seat);
}

// A spectator could tell one player what another is up to.
const char *kb_why_not_say(const kb_room *room, int seat) {
    if (room->stored.mode != KB_MODE_SHARED)
        return KB_TR("this room is not shared");
    return seat == KB_NOBODY && kb_stored_is_playing(&room->stored)
               ? KB_TR("spectators can talk once the game is over")
               : NULL;
}

const char *kb_why_not_host(const kb_room *room, int seat) {
    const kb_stored_room *stored = &room->stored;
    if (stored->mode != KB_MODE_SHARED)
        return KB_TR("this room is not shared");
    return seat == KB_NOBODY || seat != kb_stored_seat_of(stored, stored->host)
               ? KB_TR("only the host can do that")
               : NULL;
}

const char *kb_why_not_arrange(const kb_room *room, int seat) {
    const char *reason = kb_why_not_host(room, seat);
    return reason || !kb_stored_is_playing(&room->stored) ? reason
                                                          : KB_TR("wait for the end of this game");
}

bool kb_check_permission(kb_call *call, kb_permission_check *check, kb_error *error) {
    const char *reason = check(call->room, call->client->seat);
    return !reason || kb_deny(call, "not_allowed", error, "%s", kb_tr(error->lang, reason));
}
