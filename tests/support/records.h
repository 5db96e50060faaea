// Records for tests. Each function fails the test if the engine refuses.
#pragma once

#include "record/view.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

kb_record read_record(const char *text);
kb_record deal_record(const char *spec, uint64_t seed);
kb_view view_of(const kb_record *record, int seat);

// Makes up to `plies` uniformly random moves.
void play_randomly(kb_record *record, kb_rng *rng, int plies);

// Fails the test unless the record is refused as bad input with `cause` in the message.
void assert_refused(const char *text, const char *cause);
