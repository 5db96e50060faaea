// `moves`: the legal moves, or the result.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int turn = kb_record_turn(record);
    return (turn == KB_NOBODY || kb_record_check_hand(record, turn, error)) &&
           kb_reply_position(request, &record->state, true, error);
}

const kb_request_kind kb_moves_request = {"moves", {"record"}, answer};
