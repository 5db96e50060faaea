// Following a game of Durak that is played elsewhere: interview.c asks for its start, hearing.c
// reads what the players do, and following.c puts that in the rules' order.
#pragma once

#include "games/durak/rules/rules.h"
#include "interface/following.h"

// The functions of kb_following.
bool kb_durak_interview(kb_interview *talk);
bool kb_durak_read_act(const kb_scene *scene, int who, const char **cursor, const kb_style *style,
                       kb_act *act, kb_error *error);

// The table as it lies, with the waiting acts on it. Of hidden hands only the sizes are right.
durak_state kb_durak_as_it_lies(const kb_scene *scene);
