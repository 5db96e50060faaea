// The counter's figures about whole hands: bombs, what may beat each move, and the seat's own plan.
#pragma once

#include "coach/counter.h"

// An empty sample for a game with cards, which a bot may fill with its guesses. For free(); NULL if
// there is no memory.
kb_hand_sample *kb_hands_new(const kb_game *game);

// Notes what each hand must and may hold, and deals the rest at random if no bot has filled it.
// `counter` is from kb_counter_of, and learns which it was.
void kb_hands_complete(kb_hand_sample *hands, const kb_view *view, kb_counter *counter);

void kb_counter_add_odds(kb_counter *counter, const kb_view *view, const kb_hand_sample *hands);

// The figures of a legal move, or NULL if nobody is to beat it.
const kb_beaten *kb_counter_beaten(const kb_counter *counter, const kb_game *game, kb_move move);
