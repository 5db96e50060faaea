// What the fuzz targets share. A check that fails says why and aborts, which libFuzzer reports.
#pragma once

#include "record/view.h"
#include <stdlib.h>

// Each target defines this.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *condition);

// The input as a string, up to its first NUL. The caller frees it.
char *text_of(const uint8_t *data, size_t size);

// Returns `ok`. If that is false, the error must be a message of one line.
bool accepted(bool ok, const kb_error *error);

// Frees both.
void require_same_text(kb_text first, kb_text second);

kb_text written(const kb_record *record);

// The record is written as text that reads back, and is then written alike.
void check_reads_back(const kb_record *record);
