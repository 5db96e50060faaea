// `moves`: the legal moves of the seat to move or of another, or the result.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    const kb_record *record = &request->record;
    int seat = kb_record_turn(record);
    if (!kb_request_seat(request, &seat, error))
        return false;
    if (kb_request_field(request, "seat"))
        kb_reply_set(request, request->reply, "seat", kb_json_seat(seat));
    return (!kb_is_actor(record->setup.game->rules, &record->state, seat) ||
            kb_record_check_hand(record, seat, error)) &&
           kb_reply_position(request, &record->state, true, error);
}

const kb_request_kind kb_moves_request = {"moves", {"record", "seat"}, answer};
