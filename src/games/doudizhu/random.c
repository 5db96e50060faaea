// Uniformly random moves.
#include "game/playout.h"
#include "games/doudizhu/parts.h"
#include "games/doudizhu/state.h"

kb_move kb_ddz_random_move(const kb_state *state, kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    return moves[kb_rng_below(rng, kb_doudizhu_rules.moves(state, moves))];
}

int kb_ddz_random_playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, ddz_of(state)->turn, kb_ddz_random_move, ddz_apply);
}
