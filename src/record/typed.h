// Moves as they are typed, with the seat that makes them.
#pragma once

#include "record/record.h"

// kb_record_play_typed for text that has been through kb_fold and kb_trim.
bool kb_record_play_folded(kb_record *record, int seat, const char *item, const kb_style *style,
                           kb_error *error);
