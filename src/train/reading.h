// What the reader should learn from a hand: to make it likelier among all that fit the view.
#pragma once

#include "nn/reader.h"

// The derivative, by each of the reader's outputs, of minus the logarithm of the hand's chance.
void kb_reading_slopes(const kb_holding *holding, const kb_hand_odds *odds, float *slopes);
