// Wins and losses in Dou Dizhu that need no guess at the hidden cards.
#pragma once

#include "interface/game.h"

// As kb_heuristics.sure_wins.
int kb_ddz_sure_wins(const kb_state *state, kb_move *moves);

// As kb_heuristics.sure_loss.
bool kb_ddz_sure_loss(const kb_state *state, kb_move move);
