// The messages about rooms. seats.c and play.c define them, and hub.c dispatches to them.
#pragma once

#include "server/hub/state.h"

typedef struct {
    kb_request_kind kind; // only its name and fields
    bool (*act)(kb_call *call, kb_error *error);
    bool needs_room;
} kb_action;

extern const kb_action kb_create_action, kb_join_action, kb_sit_action, kb_back_action,
    kb_leave_action, kb_start_action, kb_move_action, kb_undo_action, kb_hint_action,
    kb_again_action;
