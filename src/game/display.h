// The part of a game that shows a position to a person or an app. `viewer` is a seat, or KB_NOBODY
// for a spectator. Callers pass a world sampled from the viewer's view, never the true state, and
// only what the viewer can see of it is shown: under open=on, everything.
#pragma once

#include "game/notation.h"
#include <jansson.h>

typedef struct kb_display {
    // The table as lines of text. `names` has one for each seat.
    void (*draw)(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out);
    // One line on what the mover does with `move` from `state`, such as
    // "Bot: covers 6♠ with 7♠", and a line for each public thing that follows from it.
    void (*narrate)(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out);
    // A few lines on the goal and on how to type a move, marked with KB_TR.
    const char *help;
    // The game's own fields of the `state` reply, as a new object.
    json_t *(*describe)(const kb_state *state, int viewer);
} kb_display;
