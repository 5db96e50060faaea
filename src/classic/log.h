// A log of games on a board: CSV with a header and a row for each move. docs/researchers/classic.md
// describes it.
#pragma once

#include "interface/board.h"
#include "record/record.h"

#define KB_MAX_LOG_BYTES ((size_t)256 << 20)

#define KB_LOG_HEADER "move,board,weight,number,player,fork,length"

typedef struct {
    kb_marks marks; // before the move
    float weight;   // as written, 0.3 if the mover went on to win, 0.2 to draw and 0.1 to lose
    int row;        // from 1, as a spreadsheet counts
    uint8_t move;
    uint8_t number, length; // these three are 0 unless the log was read with `forks`
    bool fork;
} kb_log_row;

typedef struct {
    kb_log_row *rows;
    size_t count, capacity;
    int64_t games;
} kb_log;

// The most games that a log is sure to have room for.
int kb_log_most_games(const kb_board *board);

// Adds the rows of a finished game. Its game has a board.
void kb_log_write_game(const kb_record *record, kb_text *out);
