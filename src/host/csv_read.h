// The rows of a CSV file as a spreadsheet may have saved it: with commas, semicolons, tabs or bars
// between cells, any line ends, quotes, empty rows, a title on top and the columns in any order.
#pragma once

#include "base/error.h"

#define KB_MAX_CSV_COLUMNS 8 // that are asked for; a file may have more

typedef struct {
    const char *const *columns; // their names in the header, in lower case
    int count;
    // Takes one row's cells, in the order of `columns`, folded and trimmed; it may change them.
    // `row` counts from 1, as a spreadsheet does.
    bool (*take)(void *context, char *const *cells, int row, kb_error *error);
    void *context;
} kb_csv_format;

// Hands over each row below the header. An error names the row.
bool kb_csv_read(const kb_csv_format *format, const char *text, kb_error *error);
