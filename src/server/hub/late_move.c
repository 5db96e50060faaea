#include "server/hub/late_move.h"

// The moves that had been made at `version`, or -1 if a deal or an undo has come since.
static int ply_at(const kb_stored_room *stored, int version) {
    if (version < stored->undone || version > stored->version)
        return -1;
    return kb_max(stored->table.record.count - (stored->version - version), -1);
}

// The most that any move since `then` means to `seat`. One of its own voids all.
static kb_move_effect effect_since(const kb_record *now, const kb_record *then, int seat) {
    const kb_rules *rules = now->setup.game->rules;
    kb_state state = then->state;
    kb_move_effect most = KB_ADDS;
    for (int i = then->count; i < now->count && most != KB_MOVES_ON; i++) {
        kb_move move = now->moves[i];
        kb_move_effect effect = kb_mover(rules, &state, move) == seat
                                    ? KB_MOVES_ON
                                    : rules->free_order->effect(&state, move);
        most = effect > most ? effect : most;
        rules->apply(&state, move);
    }
    return most;
}

static bool is_legal_for(const kb_record *record, int seat, kb_move move) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = kb_moves_of(record->setup.game->rules, &record->state, seat, moves); i-- > 0;)
        if (kb_without_seat(moves[i]) == kb_without_seat(move))
            return true;
    return false;
}

static bool read_from(kb_call *call, const kb_record *then, const char *typed, kb_move *move,
                      kb_error *error) {
    const kb_style style = {.screen = true, .lang = error->lang};
    const kb_record *now = &call->room->stored.table.record;
    int seat = call->client->seat;
    kb_move_effect effect = effect_since(now, then, seat);
    if (effect == KB_MOVES_ON)
        return kb_deny(call, "stale", error, "the game has moved on");
    // First as it was meant: a cover may need its target named once more cards lie open.
    if (!kb_record_read_move_by(then, seat, typed, &style, move, &(kb_error){0}) &&
        !kb_record_read_move_by(now, seat, typed, &style, move, error)) {
        call->code = error->status == KB_BAD_INPUT ? "illegal" : NULL;
        return false;
    }
    if (effect == KB_ANSWERS &&
        kb_without_seat(*move) == now->setup.game->rules->free_order->decline)
        return kb_deny(call, "stale", error, "the game has moved on");
    return is_legal_for(now, seat, *move) ||
           kb_deny(call, "stale", error, "another card came first");
}

bool kb_read_late_move(kb_call *call, int version, const char *typed, kb_move *move,
                       kb_error *error) {
    const kb_stored_room *stored = &call->room->stored;
    const kb_record *now = &stored->table.record;
    int ply = ply_at(stored, version);
    if (ply < 0 || call->client->seat == KB_NOBODY || !kb_stored_is_playing(stored) ||
        !kb_is_free_order(kb_stored_rules(stored), &now->state))
        return kb_deny(call, "stale", error, "the game has moved on");
    kb_record then;
    bool ok = kb_record_copy(&then, now, ply, error) && read_from(call, &then, typed, move, error);
    kb_record_free(&then);
    return ok;
}
