// Durak's tables of functions. game.c puts them together.
#pragma once

#include "interface/display.h"
#include "interface/following.h"
#include "interface/heuristics.h"
#include "interface/hidden.h"
#include "interface/practice.h"

extern const kb_game kb_durak;

extern const kb_rules kb_durak_rules;
extern const kb_cards kb_durak_cards;
extern const kb_hidden kb_durak_hidden;
extern const kb_display kb_durak_display;
extern const kb_heuristics kb_durak_heuristics;
extern const struct kb_coach kb_durak_coach;
extern const struct kb_lessons kb_durak_lessons;
extern const kb_practice kb_durak_practice;
extern const kb_following kb_durak_following;

// The policy `rules`.
kb_move kb_durak_choose(const kb_state *state, kb_rng *rng);
