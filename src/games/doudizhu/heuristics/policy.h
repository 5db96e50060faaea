// The `rules` player. Nothing in it reads a card that the mover cannot see.
#pragma once

#include "games/doudizhu/heuristics/bidding.h"
#include "games/doudizhu/heuristics/plain.h"

// ddz_choose_play for a game that is not plain.
kb_move kb_ddz_choose_by_house_rules(const ddz_state *s, const ddz_sorting *sorting, bool quick);

// The mover's move once there is a landlord. `sorting` and `quick` are as in kb_ddz_choose_plain.
KB_INLINE kb_move ddz_choose_play(const ddz_state *s, const ddz_sorting *sorting, bool quick) {
    return s->plain ? kb_ddz_choose_plain(s, sorting, quick)
                    : kb_ddz_choose_by_house_rules(s, sorting, quick);
}
