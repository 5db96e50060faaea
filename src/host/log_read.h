// Reading the classic learners' logs.
#pragma once

#include "classic/log.h"

// Reads a log as it was written or as a spreadsheet has saved it; an error names the row. With
// `forks` it needs every column, and whole games with their moves in order. It knows no rules, so
// it cannot tell an illegal move. Free the log whether or not this succeeds.
bool kb_log_read(kb_log *log, const char *text, const kb_board *board, bool forks, kb_error *error);
void kb_log_free(kb_log *log);
