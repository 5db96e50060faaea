// `rewind`: a record as it stood after some of its moves.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    int ply = request->record.count;
    if (!kb_request_int(request, "ply", 0, ply, &ply, error))
        return false;
    kb_record_rewind(&request->record, ply);
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_rewind_request = {"rewind", {"record", "ply"}, answer};
