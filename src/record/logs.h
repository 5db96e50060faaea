// Other programs' logs as records. kb_record_read takes them too.
#pragma once

#include "record/record.h"
#include <jansson.h>

// After a failure the record holds nothing.
bool kb_record_of_log(kb_record *record, const json_t *log, kb_error *error);
