// The parts that make up kb_doudizhu.
#pragma once

#include "interface/display.h"
#include "interface/following.h"
#include "interface/heuristics.h"
#include "interface/hidden.h"
#include "interface/practice.h"

extern const kb_game kb_doudizhu;
extern const kb_rules kb_doudizhu_rules;
extern const kb_cards kb_doudizhu_cards;
extern const kb_hidden kb_doudizhu_hidden;
extern const kb_notation kb_doudizhu_notation;
extern const kb_display kb_doudizhu_display;
extern const kb_heuristics kb_doudizhu_heuristics;
extern const struct kb_coach kb_doudizhu_coach;
extern const struct kb_lessons kb_doudizhu_lessons;
extern const kb_practice kb_doudizhu_practice;
extern const kb_following kb_doudizhu_following;
