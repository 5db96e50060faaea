// Asking bots, for tests.
#pragma once

#include "bots/bot.h"
#include "support/records.h"

// Asks the bot `spec` about the record, for the seat to move. False if it refuses.
bool try_advice(const kb_record *record, const char *spec, const kb_ask *ask, kb_advice *advice,
                kb_error *error);
// The same for a seat that may be out of turn.
bool try_advice_to(const kb_record *record, int seat, const char *spec, const kb_ask *ask,
                   kb_advice *advice, kb_error *error);

// The same for the text of a record; fails the test if the bot refuses.
void get_advice(const char *text, const char *spec, const kb_ask *ask, kb_advice *advice);

// The move that `typed` is at the end of a record.
kb_move move_in(const char *text, const char *typed);

// Fails the test unless the moves, their order and their figures are the same.
void assert_same_advice(const kb_advice *a, const kb_advice *b);
