#include "record/typed.h"

#include <stdlib.h>

// Settles who makes the move, and moves past an `@3` in front of it.
static bool read_mover(const kb_record *record, const char **item, int *seat, kb_error *error) {
    if (!kb_record_check_turn(record, error))
        return false;
    if (kb_skip(item, "@")) {
        *item += strspn(*item, " ");
        if (**item < '1' || **item > '9')
            return kb_refuse(error, "@ needs a seat and then a move, as in: @3 6C");
        int named = *(*item)++ - '1';
        *item += strspn(*item, " \t:");
        if (*seat != KB_NOBODY && *seat != named)
            return kb_refuse(error, "the move is by seat %d, not %d", named + 1, *seat + 1);
        *seat = named;
    }
    *seat = *seat == KB_NOBODY ? kb_record_turn(record) : *seat;
    return kb_record_check_actor(record, *seat, error);
}

// The state with an actor as its mover, in which the notation reads his moves.
static kb_state state_for(const kb_record *record, int seat) {
    const kb_rules *rules = record->setup.game->rules;
    kb_state state = record->state;
    if (seat != kb_record_turn(record))
        rules->apply(&state, kb_with_seat(rules->free_order->give_turn, seat));
    return state;
}

static kb_move made_by(const kb_record *record, int seat, kb_move move) {
    return seat == kb_record_turn(record) ? move : kb_with_seat(move, seat);
}

// Makes all the moves or none.
static bool play_all(kb_record *record, int seat, const kb_move *moves, int count,
                     const kb_style *style, kb_error *error) {
    int before = record->count;
    for (int i = 0; i < count; i++) {
        if (!kb_record_play(record, made_by(record, seat, moves[i]), style, error)) {
            kb_record_rewind(record, before);
            return false;
        }
    }
    return true;
}

bool kb_record_play_folded(kb_record *record, int seat, const char *item, const kb_style *style,
                           kb_error *error) {
    const kb_notation *notation = record->setup.game->notation;
    if (!read_mover(record, &item, &seat, error))
        return false;
    kb_state state = state_for(record, seat);
    kb_move moves[KB_MAX_CARDS];
    int count =
        notation->read_series ? notation->read_series(&state, item, style, moves, error) : 0;
    if (count == 0 && notation->read_move(&state, item, style, moves, error))
        count = 1;
    return count > 0 && play_all(record, seat, moves, count, style, error);
}

bool kb_record_play_typed(kb_record *record, int seat, const char *typed, const kb_style *style,
                          kb_error *error) {
    char *folded = kb_fold(typed, error);
    bool ok =
        folded && kb_record_play_folded(record, seat, kb_trim_stop(kb_trim(folded)), style, error);
    free(folded);
    return ok;
}

static bool read_folded(const kb_record *record, int seat, const char *item, const kb_style *style,
                        kb_move *move, kb_error *error) {
    const kb_notation *notation = record->setup.game->notation;
    if (!read_mover(record, &item, &seat, error) || !kb_record_check_hand(record, seat, error))
        return false;
    kb_state state = state_for(record, seat);
    if (!notation->read_move(&state, item, style, move, error))
        return false;
    *move = made_by(record, seat, *move);
    return notation->check_move(&record->state, *move, style, error);
}

bool kb_record_read_move_by(const kb_record *record, int seat, const char *typed,
                            const kb_style *style, kb_move *move, kb_error *error) {
    char *folded = kb_fold(typed, error);
    bool ok =
        folded && read_folded(record, seat, kb_trim_stop(kb_trim(folded)), style, move, error);
    free(folded);
    return ok;
}

bool kb_record_read_move(const kb_record *record, const char *typed, const kb_style *style,
                         kb_move *move, kb_error *error) {
    return kb_record_read_move_by(record, kb_record_turn(record), typed, style, move, error);
}
