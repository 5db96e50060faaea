// The game is so small that a key is all it needs.
#include "interface/solving.h"

#include "games/tictactoe/state.h"

static bool key_of(const kb_state *state, kb_key *key) {
    *key = (kb_key){{ttt_of(state)->mine, ttt_of(state)->theirs}};
    return true;
}

const kb_solving kb_tictactoe_solving = {.key = key_of};
