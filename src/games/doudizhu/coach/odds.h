// The chances that the card counter and the reasons give of the hidden hands.
#pragma once

#include "games/doudizhu/rules/state.h"
#include "interface/coach.h"

// As kb_coach's.
bool kb_ddz_beaten(const kb_state *state, const kb_hand_sample *hands, kb_move move,
                   kb_beaten *beaten);
kb_bomb_odds kb_ddz_bomb_odds(const kb_state *state, const kb_hand_sample *hands, int seat);

// The chance that the seat can beat a move with one of the same shape.
float kb_ddz_chance_to_follow(const ddz_state *s, const kb_hand_sample *hands, int seat,
                              kb_move move);
