// `play`: the record after one more move.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    const char *move = NULL;
    int seat = KB_NOBODY;
    if (!kb_request_text(request, "move", &move, error) ||
        !kb_request_seat(request, &seat, error) ||
        !kb_record_append_by(&request->record, seat, move, &(kb_style){0}, error))
        return false;
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_play_request = {"play", {"record", "move", "seat"}, answer};
