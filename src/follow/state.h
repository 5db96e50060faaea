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
    bool legacy;      // of the line that is being read: see kb_follow_context
    bool kitty_missed;
    bool showing; // the mover has made `show`, which is recorded once his cards are named
    kb_move show;
    kb_readings readings; // of the cards typed last, until one is chosen
    size_t earlier;       // how much of kb_follower.earlier came before this record
} kb_follow_state;

// A line that is being read into a game.
typedef struct {
    kb_follow_state *game;
    kb_record *record; // the game's
    const kb_following *following;
    int seat; // the user's
    kb_style style;
    kb_error *error;
} kb_line_reader;
