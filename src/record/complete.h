// Deals out the `?`s of a record, so that its game can be played on at a table.
#pragma once

#include "record/record.h"

// Reads the record of an unfinished game, and puts in place of each `?` a card or move that fits,
// drawn from `seed`. After a failure the record holds nothing.
bool kb_record_read_complete(kb_record *record, const char *text, uint64_t seed, kb_error *error);
