// What is asked before following a game of Durak.
#pragma once

#include "interface/dialog.h"

// As kb_following.ask_start.
bool kb_durak_ask_start(kb_dialog *dialog);
