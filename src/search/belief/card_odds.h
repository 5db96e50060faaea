// The chance that each seat holds each face. It is 0 or 1 only where that is sure.
#pragma once

#include "search/belief/belief.h"

// If the unseen cards lie at random.
void kb_blind_card_odds(const kb_view *view, kb_card_odds *odds);

// By the belief. Unless the limits cut it short, the result depends on the view alone.
void kb_card_odds_of(const kb_belief *belief, const kb_limits *limits, kb_card_odds *odds);

// Fills the sample with deals by the hand model, or leaves it empty if that has no guess.
void kb_guess_hands(const kb_belief *belief, kb_hand_sample *sample);
