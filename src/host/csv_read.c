#include "host/csv_read.h"

#include "base/bits.h"
#include "base/text.h"
#include <csv.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ",;\t|"
#define HEADER_ROWS 100 // the header is among the first so many
#define CELL_BYTES 256  // a longer cell is cut short, and so is no name or value
#define CHUNK_BYTES 4096

// Where a row has the names of the columns.
typedef struct {
    int at[KB_MAX_CSV_COLUMNS];
    unsigned named, twice; // the columns, as bits
    int width, row;
} header;

typedef struct {
    const kb_csv_format *format;
    kb_error *error;
    header header; // the best so far, until `found`
    bool found, failed, after_cr;
    // The row being read: as a header, and as cells under one.
    header names;
    char cells[KB_MAX_CSV_COLUMNS][CELL_BYTES];
    int row, column, filled; // `filled` counts up to the last cell that is not empty
} reader;

// Folding takes long, so ASCII is only put in lower case. What is not UTF-8 stays as it is.
static char *clean(const char *typed, size_t length, char *cell) {
    bool ascii = true;
    length = length < CELL_BYTES ? length : CELL_BYTES - 1;
    for (size_t i = 0; i < length; i++) {
        cell[i] = (char)(typed[i] >= 'A' && typed[i] <= 'Z' ? typed[i] - 'A' + 'a' : typed[i]);
        ascii = ascii && !(typed[i] & 0x80);
    }
    cell[length] = '\0';
    char *folded = ascii ? NULL : kb_fold(cell, &(kb_error){0});
    if (folded)
        snprintf(cell, CELL_BYTES, "%s", folded);
    free(folded);
    return kb_trim(cell);
}

static void end_cell(void *bytes, size_t length, void *context) {
    reader *r = context;
    char buffer[CELL_BYTES];
    const char *cell = clean(bytes, length, buffer);
    for (int i = 0; *cell && i < r->format->count; i++) {
        if (r->found && r->header.at[i] == r->column)
            memcpy(r->cells[i], cell, strlen(cell) + 1);
        if (*cell == *r->format->columns[i] && strcmp(cell, r->format->columns[i]) == 0) {
            r->names.twice |= r->names.named & 1U << i;
            r->names.named |= 1U << i;
            r->names.at[i] = r->column;
        }
    }
    r->column++;
    r->filled = *cell ? r->column : r->filled;
}

static bool take_header(reader *r) {
    r->header = r->names;
    r->found = kb_popcount(r->names.named) == r->format->count;
    if (r->found && r->names.twice)
        return kb_refuse(r->error, "two columns are called \"%s\"",
                         r->format->columns[kb_lowest(r->names.twice)]);
    return true;
}

// A header may come again, as when two files are joined.
static bool take_row(reader *r) {
    int named = kb_popcount(r->names.named);
    if (named == r->format->count || (!r->found && named > kb_popcount(r->header.named)))
        return take_header(r);
    if (!r->found)
        return true;
    if (r->filled > r->header.width)
        return kb_refuse(r->error,
                         "it has %d cells, and the header has %d; a decimal comma needs "
                         "quotes, or semicolons between the cells",
                         r->filled, r->header.width);
    char *cells[KB_MAX_CSV_COLUMNS];
    for (int i = 0; i < r->format->count; i++)
        cells[i] = r->cells[i];
    return r->format->take(r->format->context, cells, r->row, r->error);
}

static void end_row(int ending, void *context) {
    reader *r = context;
    bool rest_of_crlf = ending == '\n' && r->after_cr && r->column == 0;
    r->after_cr = ending == '\r';
    if (rest_of_crlf || r->failed)
        return;
    r->names.row = ++r->row;
    r->names.width = r->column;
    if (r->filled && !take_row(r))
        r->failed = !kb_at(r->error, "row %d", r->row);
    r->names = (header){0};
    r->column = r->filled = 0;
    for (int i = 0; i < r->format->count; i++)
        r->cells[i][0] = '\0';
}

static void parse(reader *r, const char *text, char separator) {
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    while (*text && !r->failed && (r->found || r->row < HEADER_ROWS)) {
        size_t length = strnlen(text, CHUNK_BYTES);
        if (csv_parse(&parser, text, length, end_cell, end_row, r) != length)
            r->failed = !kb_no_memory(r->error);
        text += length;
    }
    // Strictness comes last: a title may hold a stray quote, but no quote may swallow the rest.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (!*text && csv_fini(&parser, end_cell, end_row, r) != 0 && r->found && !r->failed)
        r->failed = !kb_refuse(r->error, "row %d: a quote is never closed", r->row + 1);
    csv_free(&parser);
}

bool kb_csv_read(const kb_csv_format *format, const char *text, kb_error *error) {
    header best = {.row = 1};
    kb_skip(&text, "\xef\xbb\xbf");
    for (const char *separator = SEPARATORS; *separator; separator++) {
        reader r = {.format = format, .error = error};
        parse(&r, text, *separator);
        if (r.found || r.failed)
            return !r.failed;
        if (kb_popcount(r.header.named) > kb_popcount(best.named))
            best = r.header;
    }
    return kb_refuse(error, "row %d: there is no header with a column \"%s\"", best.row,
                     format->columns[kb_lowest(~best.named)]);
}
