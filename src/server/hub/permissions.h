// Who may do what in a room. The same checks refuse a message and fill in a snapshot's `can`.
#pragma once

#include "server/hub/state.h"

// Why a seat, or KB_NOBODY, may not do this now, in English; NULL if it may.
typedef const char *kb_permission_check(const kb_room *room, int seat);
kb_permission_check kb_why_not_sit, kb_why_not_start, kb_why_not_move, kb_why_not_undo,
    kb_why_not_hint, kb_why_not_again, kb_why_not_say;
// Requires only a seat in a game that is under way, whoever is to move.
kb_permission_check kb_why_not_play;
// Requires a seat that may act now, even if it has no card that fits.
kb_permission_check kb_why_not_act;
// Giving the game up, and having the bots finish it at once.
kb_permission_check kb_why_not_resign, kb_why_not_skip;
// Changing the bots' pace and level at any time, which takes being the only person.
kb_permission_check kb_why_not_adjust;
// The host's powers at any time, and those between games.
kb_permission_check kb_why_not_host, kb_why_not_arrange;

// Refuses, as "not_allowed", what the caller may not do.
bool kb_check_permission(kb_call *call, kb_permission_check *check, kb_error *error);
