#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for realpath

#include "host/files.h"

#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static kb_status status_of(int code) {
    bool wrong_name = code == ENOENT || code == ENOTDIR || code == EISDIR || code == ENAMETOOLONG;
    return wrong_name ? KB_BAD_INPUT : KB_FAILED;
}

static char *cannot_read(const char *name, kb_error *error) {
    kb_error_set(error, status_of(errno), "cannot read %.200s: %s", name, strerror(errno));
    return NULL;
}

static char *too_long(const char *name, size_t limit, kb_error *error) {
    kb_refuse(error, "%.200s is too long: the limit is %zu bytes", name, limit);
    return NULL;
}

static char *read_stream(FILE *file, const char *name, size_t limit, size_t *size,
                         kb_error *error) {
    struct stat info;
    if (fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode) && info.st_size > (off_t)limit)
        return too_long(name, limit, error);
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16;; capacity = capacity < limit / 2 ? 2 * capacity : limit + 1) {
        char *grown = realloc(bytes, capacity + 1);
        if (!grown) {
            kb_no_memory(error);
            break;
        }
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, file);
        if (ferror(file)) {
            cannot_read(name, error);
            break;
        }
        if (*size > limit) {
            too_long(name, limit, error);
            break;
        }
        if (*size < capacity) {
            bytes[*size] = '\0';
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

char *kb_read_file(const char *path, size_t limit, size_t *size, kb_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot_read(path, error);
    char *bytes = read_stream(file, path, limit, size, error);
    fclose(file);
    return bytes;
}

char *kb_read_text(const char *path, size_t limit, kb_error *error) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    size_t size;
    char *text = piped ? read_stream(stdin, name, limit, &size, error)
                       : kb_read_file(path, limit, &size, error);
    if (!text || strlen(text) == size)
        return text;
    kb_refuse(error, "%.200s holds NUL bytes, so it is UTF-16 or not text: save it as UTF-8", name);
    free(text);
    return NULL;
}

// The functions below leave the cause of a failure in errno.

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool sync) {
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                   (!sync || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

// Of two programs that both find a name free, only one can create it.
static bool take_name(const char *path, bool is_new, kb_write_guard *guard) {
    if (is_new) {
        int created = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        guard->refused = created < 0 && errno == EEXIST;
        return created >= 0 && close(created) == 0;
    }
    guard->refused = !guard->may_replace(guard->context);
    return !guard->refused;
}

// `old` is NULL for a new file.
static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size,
                    kb_write_guard *guard) {
    kb_text name = {0};
    kb_text_add(&name, "%s.%ld.tmp", path, (long)getpid());
    const char *temporary = kb_text_string(&name);
    unlink(temporary); // a killed process with the same number may have left one
    FILE *file = fopen(temporary, "wbx");
    if (file && old)
        fchmod(fileno(file), old->st_mode & 0777);
    bool replaced = write_and_close(file, bytes, size, true) && take_name(path, !old, guard) &&
                    rename(temporary, path) == 0;
    int cause = errno;
    if (!replaced)
        unlink(temporary);
    kb_text_free(&name);
    errno = cause;
    return replaced;
}

static bool is_standard_output(const struct stat *file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && kb_same_inode(&out, file);
}

static bool write_file(const char *path, const void *bytes, size_t size, kb_write_guard *guard) {
    struct stat old;
    if (lstat(path, &old) != 0)
        return replace(path, NULL, bytes, size, guard);
    bool exists = stat(path, &old) == 0; // if not, a link to a file that is yet to be made
    if (exists && is_standard_output(&old))
        return fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
    if (!exists || !S_ISREG(old.st_mode))
        return write_and_close(fopen(path, "wb"), bytes, size, false);
    char *target = realpath(path, NULL);
    bool written = target && access(target, W_OK) == 0 && replace(target, &old, bytes, size, guard);
    free(target);
    return written;
}

static bool cannot_write(const char *path, kb_error *error) {
    kb_error_set(error, status_of(errno), "cannot write %.200s: %s", path, strerror(errno));
    return false;
}

bool kb_write_guarded(const char *path, const void *bytes, size_t size, kb_write_guard *guard,
                      kb_error *error) {
    guard->refused = false;
    return write_file(path, bytes, size, guard) || cannot_write(path, error);
}

size_t kb_bytes_held(const char *path) {
    struct stat file;
    bool holds = stat(path, &file) == 0 && S_ISREG(file.st_mode) && !is_standard_output(&file);
    return holds ? (size_t)file.st_size : 0;
}

bool kb_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && kb_same_inode(&first, &second);
}

// A new name is not tried out by making the file, which another run might then take for its own.
static bool can_create(const char *path) {
    const char *slash = strrchr(path, '/');
    kb_text folder = {0};
    kb_text_add(&folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    bool can = access(*path ? kb_text_string(&folder) : "", W_OK) == 0;
    int cause = errno;
    kb_text_free(&folder);
    errno = cause;
    return can;
}

bool kb_check_writable(const char *path, kb_error *error) {
    struct stat old;
    if (stat(path, &old) != 0)
        return (errno == ENOENT && can_create(path)) || cannot_write(path, error);
    errno = EISDIR;
    return (!S_ISDIR(old.st_mode) && access(path, W_OK) == 0) || cannot_write(path, error);
}

bool kb_make_folders(char *path, kb_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
            return kb_refuse(error, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

bool kb_data_folder(kb_text *folder) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data)
        kb_text_add(folder, "%s/kibitz", data);
    else if (home && *home)
        kb_text_add(folder, "%s/.local/share/kibitz", home);
    return (data && *data) || (home && *home);
}
