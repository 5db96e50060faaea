// Works out from a typed card who played it, and whether it leads, covers, transfers or is thrown
// in.
#pragma once

#include "interface/following.h"

// As kb_following.read_act.
bool kb_durak_read_act(const kb_scene *scene, int who, const char **cursor, const kb_style *style,
                       kb_act *act, kb_error *error);
