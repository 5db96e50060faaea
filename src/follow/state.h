// The state of a followed game. A copy is kept for each typed line, so that lines can be undone.
#pragma once

#include "interface/following.h"
#include "record/record.h"

// How things stand after a line.
typedef struct {
    int answers; // to the questions before the game
    bool midway;
    bool started;
    kb_record record; // once started: the user's view
    bool kitty_missed;
    int round_start; // how many moves came before this round's events
    kb_follow_event events[KB_MAX_ROUND_EVENTS];
    int event_count;
    uint64_t pending; // as in kb_follow_context
    size_t earlier;   // how much of kb_follower.earlier came before this record
} kb_follow_state;
