// `import`: another program's log as a record. Reading the request has done the work.
#include "requests/kind.h"

static bool answer(kb_request *request, kb_error *error) {
    (void)error;
    kb_reply_record(request, &request->record);
    return true;
}

const kb_request_kind kb_import_request = {"import", {"record"}, answer};
