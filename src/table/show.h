// A game as text for one player. All of it is made from that seat's view.
#pragma once

#include "record/view.h"

typedef struct {
    int seat;
    const char *names[KB_MAX_SEATS];
    kb_style style;
} kb_viewer;

// The table. Once the game is over, moves that were secret are shown.
bool kb_show_table(const kb_record *record, const kb_viewer *viewer, kb_text *out, kb_error *error);

// Who did what in the moves after the first `from`.
bool kb_show_story(const kb_record *record, int from, const kb_viewer *viewer, kb_text *out,
                   kb_error *error);

// The legal moves, each followed by a line end. They tell the mover's cards, so they are for the
// mover alone. Returns how many.
int kb_show_moves(const kb_record *record, int seat, const kb_style *style, kb_text *out);
