#include "games/grid.h"

char kb_grid_mark(int seat) {
    return ".XO"[seat + 1];
}

void kb_grid_write_mark(int seat, const kb_style *style, kb_text *out) {
    if (style->colour && seat != KB_NOBODY)
        kb_text_add(out, "\033[1;%dm%c\033[0m", seat == 0 ? 31 : 36, kb_grid_mark(seat));
    else
        kb_text_add(out, "%c", kb_grid_mark(seat));
}

void kb_grid_write_players(const char *const *names, const kb_style *style, kb_text *out) {
    for (int seat = 0; seat < 2; seat++) {
        kb_grid_write_mark(seat, style, out);
        kb_text_add(out, "%s%s%s", kb_tr(style->lang, ": "), names[seat], seat == 0 ? "   " : "\n");
    }
}

// The cells of every line of `run` equal marks, as bits.
static uint64_t winning_cells(const char *marks, int rows, int columns, int run) {
    static const int steps[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    uint64_t cells = 0;
    for (int first = 0; first < rows * columns; first++)
        for (int i = 0; i < KB_COUNT(steps) && marks[first] != kb_grid_mark(KB_NOBODY); i++) {
            uint64_t line = 0;
            for (int row = first / columns, column = first % columns;
                 row < rows && column >= 0 && column < columns &&
                 marks[row * columns + column] == marks[first];
                 row += steps[i][0], column += steps[i][1])
                line |= kb_bit(row * columns + column);
            cells |= kb_popcount(line) >= run ? line : 0;
        }
    return cells;
}

json_t *kb_grid_describe(const char *marks, int rows, int columns, int run) {
    json_t *board = json_array(), *winning = json_array();
    for (int first = 0; first < rows * columns; first += columns)
        json_array_append_new(board, json_stringn(marks + first, (size_t)columns));
    for (uint64_t cells = winning_cells(marks, rows, columns, run); cells;)
        json_array_append_new(winning, json_integer(kb_pop_lowest(&cells)));
    return json_pack("{so so}", "board", board, "winning", winning);
}
