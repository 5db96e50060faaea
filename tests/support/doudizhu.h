// Short ways to write Dou Dizhu tests. `position` is what follows "game: doudizhu" in a record.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "support/records.h"

ddz_counts ddz_cards(const char *typed);
kb_record ddz_record(const char *position, const char *moves);
ddz_state ddz_after(const char *position, const char *moves);

// `outcome` is the seat to move and its moves, as in "2: 8888, pass", or for a finished game
// "scores 1 0 0, points 2 -1 -1".
void ddz_expect(const char *position, const char *moves, const char *outcome);
void ddz_refused(const char *position, const char *moves, const char *cause);
