// Connect Four as people type and see it.
#include "games/connect4/state.h"
#include "games/grid.h"

static bool read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error) {
    (void)state, (void)style;
    uint64_t column;
    if (!kb_read_number(typed, &column) || column < 1 || column > C4_COLUMNS)
        return kb_refuse(error, "\"%.40s\" is not a column; columns are 1 to 7", typed);
    *move = (kb_move)column - 1;
    return true;
}

static bool check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    (void)style;
    return c4_playable(c4_of(state)) & c4_column((int)move) ||
           kb_refuse(error, "column %u is full", (unsigned)move + 1);
}

static void write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    (void)state, (void)style;
    kb_text_add(out, "%u", (unsigned)move + 1);
}

const kb_notation kb_connect4_notation = {
    .read_move = read_move, .check_move = check_move, .write_move = write_move};

static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    (void)viewer;
    for (int row = C4_ROWS - 1; row >= 0; row--) {
        for (int column = 0; column < C4_COLUMNS; column++) {
            kb_text_add(out, " ");
            kb_grid_write_mark(c4_owner(c4_of(state), column, row), style, out);
        }
        kb_text_add(out, "\n");
    }
    kb_text_add(out, " 1 2 3 4 5 6 7\n");
    kb_grid_write_players(names, style, out);
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    kb_text_add(out, kb_tr(style->lang, "%s: column %u"), names[c4_of(state)->turn],
                (unsigned)move + 1);
    kb_text_add(out, "\n");
}

static json_t *describe(const kb_state *state, int viewer) {
    (void)viewer;
    char cells[C4_ROWS * C4_COLUMNS], *next = cells;
    for (int row = C4_ROWS - 1; row >= 0; row--)
        for (int column = 0; column < C4_COLUMNS; column++)
            *next++ = kb_grid_mark(c4_owner(c4_of(state), column, row));
    return kb_grid_describe(cells, C4_ROWS, C4_COLUMNS, 4);
}

const kb_display kb_connect4_display = {
    .draw = draw,
    .narrate = narrate,
    .help = KB_TR("Get four in a row, a column or a diagonal. X moves first.\n"
                  "Type a column, 1 to 7: your disc falls to its lowest free cell.\n"),
    .describe = describe,
    .title = KB_TR("Connect Four"),
};
