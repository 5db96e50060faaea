// Reading and writing whole files. An error names the file; a wrong name is KB_BAD_INPUT.
#pragma once

#include "base/error.h"
#include <stddef.h>

// The bytes of a file of at most `limit` bytes, with a NUL after them. The caller frees them.
char *kb_read_file(const char *path, size_t limit, size_t *size, kb_error *error);

// As kb_read_file, but `-` is standard input, and UTF-16 and binary files are refused by name.
char *kb_read_text(const char *path, size_t limit, kb_error *error);

// Replaces the file in one step: after a crash or a failure it is the old one or the new one,
// whole. It keeps its permissions and the symbolic links to it. A pipe or a device, such as
// /dev/stdout, is simply written to.
bool kb_write_file(const char *path, const void *bytes, size_t size, kb_error *error);

// Fails as kb_write_file would for a wrong path, so that no long work is lost to one.
bool kb_check_writable(const char *path, kb_error *error);
