// A record's own text to a record.
#pragma once

#include "record/record.h"

// As kb_record_read, which also takes logs.
bool kb_record_read_lines(kb_record *record, const char *text, kb_error *error);
