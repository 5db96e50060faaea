#include "host/log_read.h"

#include "host/csv_read.h"
#include <math.h>
#include <stdlib.h>

// Those after PLAYER are needed only for forks.
enum { MOVE, BOARD, WEIGHT, PLAYER, NUMBER, FORK, LENGTH, COLUMNS };
static const char *const columns[] = {"move",   "board", "weight", "player",
                                      "number", "fork",  "length"};

typedef struct {
    kb_log *log;
    const kb_board *board;
    bool forks;
} log_reader;

// With a decimal point or comma, or as a percentage. NAN if it is no number.
static double number_in(char *cell) {
    char *end, *comma = strchr(cell, ',');
    if (comma)
        *comma = '.';
    double number = strtod(cell, &end);
    if (comma)
        *comma = ',';
    if (end == cell)
        return NAN;
    end += strspn(end, " ");
    return !*end ? number : strcmp(end, "%") == 0 ? number / 100 : NAN;
}

static bool read_whole(char *const *cells, int column, int least, int most, uint8_t *whole,
                       kb_error *error) {
    double number = number_in(cells[column]);
    if (!(number >= least && number <= most) || number != floor(number))
        return kb_refuse(error, "the %s is \"%.20s\", not a whole number from %d to %d",
                         columns[column], cells[column], least, most);
    *whole = (uint8_t)number;
    return true;
}

static bool read_board(const char *cell, int cells, int player, kb_marks *marks, kb_error *error) {
    if (strspn(cell, "xo.") != (size_t)cells || cell[cells])
        return kb_refuse(error, "the board is \"%.70s\", not %d of X, O and .", cell, cells);
    for (int i = 0; i < cells; i++)
        if (cell[i] != '.')
            *(cell[i] == "xo"[player - 1] ? &marks->mine : &marks->theirs) |= kb_bit(i);
    return true;
}

static bool read_move(const kb_board *board, char *const *cells, kb_log_row *row, kb_error *error) {
    uint8_t player;
    int first = board->first_move;
    if (!read_whole(cells, PLAYER, 1, 2, &player, error) ||
        !read_board(cells[BOARD], board->cells, player, &row->marks, error) ||
        !read_whole(cells, MOVE, first, first + board->moves - 1, &row->move, error))
        return false;
    row->move -= first;
    double weight = number_in(cells[WEIGHT]);
    if (!(weight >= 0 && weight <= 1))
        return kb_refuse(error, "the weight is \"%.20s\", not a number from 0 to 1", cells[WEIGHT]);
    row->weight = (float)weight;
    return true;
}

static bool ends_game(const kb_log_row *row) {
    return row->number + 1 == row->length;
}

// Whether the board is the last row's with a mark more, and the turn has passed.
static bool follows(const kb_log_row *row, const kb_log_row *last) {
    return row->number == last->number + 1 && row->length == last->length &&
           row->marks.mine == last->marks.theirs && !(last->marks.mine & ~row->marks.theirs) &&
           kb_popcount(row->marks.theirs ^ last->marks.mine) == 1;
}

static bool read_place(const log_reader *r, char *const *cells, kb_log_row *row, kb_error *error) {
    uint8_t fork;
    if (!read_whole(cells, LENGTH, 1, r->board->cells, &row->length, error) ||
        !read_whole(cells, NUMBER, 0, row->length - 1, &row->number, error) ||
        !read_whole(cells, FORK, 0, 1, &fork, error))
        return false;
    row->fork = fork;
    const kb_log_row *last = r->log->count ? &r->log->rows[r->log->count - 1] : NULL;
    if (last && !ends_game(last) ? follows(row, last) : row->number == 0)
        return true;
    return kb_refuse(error, "this move does not follow the one above; --forks needs whole games, "
                            "with their moves in order");
}

static bool take(void *context, char *const *cells, int number, kb_error *error) {
    const log_reader *r = context;
    kb_log *log = r->log;
    kb_log_row row = {.row = number};
    if (!read_move(r->board, cells, &row, error) ||
        (r->forks && !read_place(r, cells, &row, error)))
        return false;
    if (log->count == log->capacity) {
        size_t capacity = 2 * log->capacity + 1024;
        kb_log_row *rows = realloc(log->rows, capacity * sizeof row);
        if (!rows)
            return kb_no_memory(error);
        log->rows = rows;
        log->capacity = capacity;
    }
    log->rows[log->count++] = row;
    log->games += !(row.marks.mine | row.marks.theirs);
    return true;
}

bool kb_log_read(kb_log *log, const char *text, const kb_board *board, bool forks,
                 kb_error *error) {
    log_reader r = {log, board, forks};
    kb_csv_format format = {columns, forks ? COLUMNS : PLAYER + 1, take, &r};
    *log = (kb_log){0};
    if (!kb_csv_read(&format, text, error))
        return false;
    if (log->count == 0)
        return kb_refuse(error, "there is no row below the header");
    const kb_log_row *last = &log->rows[log->count - 1];
    return !forks || ends_game(last) ||
           kb_refuse(error, "row %d: the last game is cut short; --forks needs whole games",
                     last->row);
}

void kb_log_free(kb_log *log) {
    free(log->rows);
    *log = (kb_log){0};
}
