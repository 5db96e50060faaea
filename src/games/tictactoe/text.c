// Tic-tac-toe as people type and see it.
#include "games/grid.h"
#include "games/tictactoe/state.h"

static bool read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error) {
    (void)state, (void)style;
    uint64_t cell;
    if (!kb_read_number(typed, &cell) || cell >= TTT_CELLS)
        return kb_refuse(error, "\"%.40s\" is not a cell; cells are 0 to 8, row by row", typed);
    *move = (kb_move)cell;
    return true;
}

static bool check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    (void)style;
    return ttt_owner(ttt_of(state), (int)move) == KB_NOBODY ||
           kb_refuse(error, "cell %u is taken", (unsigned)move);
}

static void write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    (void)state, (void)style;
    kb_text_add(out, "%u", (unsigned)move);
}

const kb_notation kb_tictactoe_notation = {
    .read_move = read_move, .check_move = check_move, .write_move = write_move};

// Beside the board stand the numbers of its free cells.
static void draw(const kb_state *state, int viewer, const char *const *names, const kb_style *style,
                 kb_text *out) {
    (void)viewer;
    const ttt_state *board = ttt_of(state);
    for (int first = 0; first < TTT_CELLS; first += 3) {
        for (int cell = first; cell < first + 3; cell++) {
            kb_text_add(out, " ");
            kb_grid_write_mark(ttt_owner(board, cell), style, out);
        }
        kb_text_add(out, "    ");
        for (int cell = first; cell < first + 3; cell++)
            kb_text_add(out, " %c", ttt_owner(board, cell) == KB_NOBODY ? '0' + cell : '-');
        kb_text_add(out, "\n");
    }
    kb_grid_write_players(names, style, out);
}

static void narrate(const kb_state *state, kb_move move, const char *const *names,
                    const kb_style *style, kb_text *out) {
    kb_text_add(out, kb_tr(style->lang, "%s: cell %u"), names[ttt_of(state)->turn], (unsigned)move);
    kb_text_add(out, "\n");
}

static json_t *describe(const kb_state *state, int viewer) {
    (void)viewer;
    char cells[TTT_CELLS];
    for (int cell = 0; cell < TTT_CELLS; cell++)
        cells[cell] = kb_grid_mark(ttt_owner(ttt_of(state), cell));
    return kb_grid_describe(cells, 3, 3, 3);
}

const kb_display kb_tictactoe_display = {
    .draw = draw,
    .narrate = narrate,
    .help = KB_TR("Get three in a row, a column or a diagonal. X moves first.\n"
                  "Type the number of a free cell: 0 to 8, row by row.\n"),
    .describe = describe,
    .title = KB_TR("Tic-tac-toe"),
};
