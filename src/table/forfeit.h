// Giving a game up: whether a seat still can, and the result if it does. Both go by public facts.
#pragma once

#include "record/record.h"

// Whether the seat has played all its cards for good, while others play on.
bool kb_is_out(const kb_record *record, int seat);

// The seat's side loses an unfinished game, and everyone else wins it. Stakes are settled as they
// stand, so during the bidding there is nothing to pay.
kb_result kb_forfeit(const kb_record *record, int seat);
