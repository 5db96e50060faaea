// Reasons for what is said before the first lead: bids, robs, doubles and `show`.
#pragma once

#include "games/doudizhu/coach/facts.h"

// As kb_coach's, in the bidding and the doubling, and where either move is `show`.
kb_reason kb_ddz_reason_for_word(const ddz_state *s, kb_move move);
kb_reason kb_ddz_reason_against_word(const ddz_state *s, kb_move move, kb_move better);
