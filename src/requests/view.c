// `view`: the record as one seat sees it.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    int seat = KB_NOBODY;
    kb_view view;
    if (!kb_request_field(request, "seat"))
        return kb_refuse(error, "the request needs \"seat\"");
    if (!kb_request_seat(request, &seat, error) ||
        !kb_view_of(&view, &request->record, seat, error))
        return false;
    kb_reply_record(request, &view.seen);
    kb_view_free(&view);
    return true;
}

const kb_request_kind kb_view_request = {"view", {"record", "seat"}, answer};
