// What is asked before following a game of Durak.
#pragma once

#include "interface/dialog.h"

// As kb_following.ask_start.
bool kb_durak_interview(kb_interview *talk);
