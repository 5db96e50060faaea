// Asking a bot about a record. Each function fails the test if the engine refuses.
#pragma once

#include "bots/bot.h"
#include "support/records.h"

// The bot's ranking of the moves for the seat to move, from that seat's view.
kb_advice rank_moves(const kb_record *record, const char *spec, kb_ask ask);

// The move that `typed` names there.
kb_move typed_move(const kb_record *record, const char *typed);
