// Works out from a typed card who played it, and whether it leads, covers, transfers or is thrown
// in.
#pragma once

#include "interface/following.h"

// As kb_following.infer_move.
bool kb_durak_infer_move(const kb_follow_context *context, int who, const char **cursor,
                         const kb_style *style, kb_follow_event *event, kb_error *error);

// As kb_following.passed_over: while the defender is taking, the user or a player after him has
// thrown in out of turn.
bool kb_durak_passed_over(const kb_follow_context *context);

// As kb_following.readings: for a card that ends the line, and covers any of several open cards.
int kb_durak_readings(const kb_follow_context *context, int who, const char **cursor,
                      kb_move *moves);
