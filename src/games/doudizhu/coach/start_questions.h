// The questions that are asked before a game of Dou Dizhu is followed.
#pragma once

#include "interface/dialog.h"

#define DDZ_WILD_QUESTION KB_TR("The wild rank?")

// As kb_following.ask_start.
bool kb_ddz_ask_start(kb_dialog *dialog);
