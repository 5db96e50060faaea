// Records for tests. Each function fails the test if the engine refuses.
#pragma once

#include "record/view.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// How many of `count` seeded repetitions to run. The sanitizers look for other faults than the
// assertions do, meet them in the first few, and take ten times as long.
#ifdef SANITIZED
#define REPEATS(count) (((count) + 4) / 5)
#else
#define REPEATS(count) (count)
#endif

kb_record read_record(const char *text);
kb_record deal_record(const char *spec, uint64_t seed);
kb_view view_of(const kb_record *record, int seat);

// One of the seats that may act, in a game that is not over.
int any_actor(const kb_record *record, kb_rng *rng);

// Makes up to `plies` random moves, some of them out of turn where that is allowed.
void play_randomly(kb_record *record, kb_rng *rng, int plies);

// Fails the test unless the record is refused as bad input with `cause` in the message.
void assert_refused(const char *text, const char *cause);
