// Shows a grid of X and O marks, for tic-tac-toe and Connect Four.
#pragma once

#include "interface/display.h"

// On a board whose cells hold seats: `X`, `O`, or `.` for KB_NOBODY.
char kb_grid_mark(int seat);
void kb_grid_write_mark(int seat, const kb_style *style, kb_text *out);

// A line that says who plays which mark.
void kb_grid_write_players(const char *const *names, const kb_style *style, kb_text *out);

// The fields of the `state` reply for a board of marks, row by row, on which `run` in a line win.
json_t *kb_grid_describe(const char *marks, int rows, int columns, int run);
