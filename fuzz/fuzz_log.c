// A CSV log of games, for each game that has a board.
#include "check.h"
#include "classic/fit.h"
#include "games/registry.h"
#include "host/log_read.h"

static void check_rows(const kb_log *log, const kb_board *board, bool forks) {
    for (const kb_log_row *row = log->rows; row < log->rows + log->count; row++) {
        REQUIRE(row->move < board->moves && row->weight >= 0 && row->weight <= 1);
        REQUIRE(!(row->marks.mine & row->marks.theirs));
        REQUIRE((row->marks.mine | row->marks.theirs) < kb_bit(board->cells));
    }
    kb_fit_dataset dataset = {0};
    kb_error error = {0};
    accepted(kb_fit_dataset_from(&dataset, log, forks, &error), &error);
    kb_fit_dataset_free(&dataset);
}

static void check_log(const char *text, const kb_board *board, bool forks) {
    kb_error error = {0};
    kb_log log, again;
    if (accepted(kb_log_read(&log, text, board, forks, &error), &error)) {
        check_rows(&log, board, forks);
        kb_text saved = {0};
        for (const char *c = text; *c; c++)
            kb_text_add(&saved, "%c", *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        kb_text_add(&saved, "\r\n");
        REQUIRE(kb_log_read(&again, kb_text_string(&saved), board, forks, &error));
        REQUIRE(again.count == log.count && again.games == log.games);
        kb_log_free(&again);
        kb_text_free(&saved);
    }
    kb_log_free(&log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    for (int i = 0; kb_game_at(i); i++) {
        const kb_board *board = kb_board_of(kb_game_at(i), &(kb_error){0});
        for (int forks = 0; board && forks < 2; forks++)
            check_log(text, board, forks);
    }
    free(text);
    return 0;
}
