#include "classic/log.h"
#include "interface/features.h"

#define ROW_BYTES 20 // besides the board, at most

int kb_log_most_games(const kb_board *board) {
    return (int)(KB_MAX_LOG_BYTES / (size_t)(board->cells * (board->cells + ROW_BYTES)));
}

// Letters and dots: a spreadsheet takes them for neither a number nor a formula.
static void spell_board(const kb_board *board, kb_marks marks, int seat, char *cells) {
    for (int cell = 0; cell < board->cells; cell++) {
        int owner = marks.mine >> cell & 1 ? seat : marks.theirs >> cell & 1 ? 1 - seat : 2;
        cells[cell] = "XO."[owner];
    }
    cells[board->cells] = '\0';
}

void kb_log_write_game(const kb_record *record, kb_text *out) {
    static const char *const weights[] = {"0.1", "0.2", "0.3"};
    const kb_rules *rules = record->setup.game->rules;
    const kb_board *board = record->setup.game->features->board;
    kb_result result;
    kb_state state;
    rules->result(&record->state, &result);
    rules->begin(&record->setup, &state);
    for (int number = 0; number < record->count; number++) {
        kb_move move = record->moves[number];
        int seat = rules->turn(&state);
        char cells[KB_MAX_CELLS + 1];
        spell_board(board, board->marks(&state), seat, cells);
        kb_text_add(out, "%d,%s,%s,%d,%d,%d,%d\n", (int)move + board->first_move, cells,
                    weights[(int)(2 * result.score[seat])], number, seat + 1,
                    board->forks(&state, move), record->count);
        rules->apply(&state, move);
    }
}
