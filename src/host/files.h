// Reading and writing whole files. An error names the file; a wrong name is KB_BAD_INPUT.
#pragma once

#include "base/text.h"
#include <stddef.h>
#include <sys/stat.h>

// The bytes of a file of at most `limit` bytes, with a NUL after them. The caller frees them.
char *kb_read_file(const char *path, size_t limit, size_t *size, kb_error *error);

// As kb_read_file, but `-` is standard input, and UTF-16 and binary files are refused by name.
char *kb_read_text(const char *path, size_t limit, kb_error *error);

// Commands write through cli/output.h, which decides what may be replaced.
typedef struct {
    bool (*may_replace)(const void *context); // asked at the last moment, if there is a file
    const void *context;
    bool refused; // whether that is why the write failed
} kb_write_guard;

// Replaces the file in one step: after a crash or a failure it is the old one or the new one,
// whole. It keeps its permissions and the symbolic links to it. A pipe or a device, such as
// /dev/stdout, is simply written to.
bool kb_write_guarded(const char *path, const void *bytes, size_t size, kb_write_guard *guard,
                      kb_error *error);

// Fails as a write would for a wrong path, so that no long work is lost to one.
bool kb_check_writable(const char *path, kb_error *error);

// The bytes that writing there would destroy: none for a pipe, a device or standard output.
size_t kb_bytes_held(const char *path);

// Makes the folders on the way to a file, closed to other users. `path` is the same afterwards.
bool kb_make_folders(char *path, kb_error *error);

// Adds the folder for what Kibitz keeps for this user. False if the environment names none.
bool kb_data_folder(kb_text *folder);

// Whether both exist and are one file, under whatever names.
bool kb_same_file(const char *a, const char *b);

static inline bool kb_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
