// Every game under each of its options, for the conformance suite.
#pragma once

#include "support/records.h"

// Game specs; the list ends with NULL.
extern const char *const variants[];

// Plays `games` seeded random games of each variant, and calls `check` at one position in `every`
// and at the end. If a check fails, report_position says where.
void check_positions(int games, int every, void (*check)(const kb_record *record, kb_rng *rng));

// A teardown for tests that call check_positions.
int report_position(void **state);

// A whole game that `seat` cannot tell from this one, with all that it has not seen drawn afresh.
kb_record shuffle_unseen(const kb_record *record, int seat, kb_rng *rng);
