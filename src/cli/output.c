#include "cli/output.h"

#include "host/files.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct input {
    struct stat file;
    struct input *next;
} input;

static input *inputs;
static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_noted(const struct stat *file) {
    for (const input *each = inputs; each; each = each->next)
        if (kb_same_inode(&each->file, file))
            return true;
    return false;
}

bool kb_note_input(const char *path, kb_error *error) {
    struct stat file;
    if (stat(path, &file) != 0)
        return true; // reading it will say why
    pthread_mutex_lock(&inputs_lock);
    bool noted = is_noted(&file);
    input *added = noted ? NULL : malloc(sizeof *added);
    if (added) {
        *added = (input){file, inputs};
        inputs = added;
    }
    pthread_mutex_unlock(&inputs_lock);
    return noted || added || kb_no_memory(error);
}

bool kb_check_not_input(const char *path, kb_error *error) {
    struct stat file, piped;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return true;
    pthread_mutex_lock(&inputs_lock);
    bool noted = is_noted(&file);
    pthread_mutex_unlock(&inputs_lock);
    if (noted || (fstat(STDIN_FILENO, &piped) == 0 && kb_same_inode(&piped, &file)))
        return kb_refuse(error,
                         "%.200s is an input, which not even --force replaces: choose another name",
                         path);
    return true;
}

// FNV-1a. A file is known by its bytes, since times and inodes change under a copy or a backup.
static uint64_t hash_of(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return hash;
}

static void remember(kb_output *output, const void *bytes, size_t size) {
    output->claim = KB_CONTINUE;
    output->size = size;
    output->hash = hash_of(bytes, size);
}

static bool continue_with(kb_output *output, const char *path, kb_error *error) {
    size_t size;
    char *bytes = kb_read_file(path, kb_bytes_held(path), &size, error);
    if (!bytes)
        return false;
    remember(output, bytes, size);
    free(bytes);
    return true;
}

bool kb_refuse_to_replace(const char *path, kb_error *error) {
    return kb_refuse(error, "%.200s exists: choose another name, or add --force to replace it",
                     path);
}

bool kb_output_claim(kb_output *output, const char *path, kb_claim claim, kb_error *error) {
    bool taken = kb_bytes_held(path) > 0;
    if (!kb_check_not_input(path, error))
        return false;
    if (taken && claim == KB_CREATE)
        return kb_refuse_to_replace(path, error);
    kb_text_clear(&output->path);
    kb_text_add(&output->path, "%s", path);
    output->claim = taken ? claim : KB_CREATE;
    return kb_check_writable(path, error) &&
           (output->claim != KB_CONTINUE || continue_with(output, path, error));
}

void kb_write_numbered_name(const char *path, int number, kb_text *out) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.'), *ending = dot && dot > name ? dot : strchr(name, '\0');
    kb_text_clear(out);
    if (number == 1)
        kb_text_add(out, "%s", path);
    else
        kb_text_add(out, "%.*s-%d%s", (int)(ending - path), path, number, ending);
}

static void take_free_from(kb_output *output, const char *path, int number) {
    output->claim = KB_CREATE;
    do
        kb_write_numbered_name(path, number++, &output->path);
    while (kb_bytes_held(kb_text_string(&output->path)) > 0);
}

void kb_output_take_free(kb_output *output, const char *path) {
    take_free_from(output, path, 1);
}

bool kb_output_is_own(const kb_output *output) {
    const char *path = kb_text_string(&output->path);
    if (output->claim == KB_REPLACE || kb_bytes_held(path) == 0)
        return true;
    if (output->claim == KB_CREATE)
        return false;
    size_t size;
    char *bytes = kb_read_file(path, output->size, &size, &(kb_error){0});
    bool same = bytes && hash_of(bytes, size) == output->hash;
    free(bytes);
    return same;
}

void kb_tell_other_name(const char *path, const char *other, kb_lang lang) {
    fflush(stdout);
    fputs("kibitz: ", stderr);
    fprintf(stderr, kb_tr(lang, "%s is left as it is; writing to %s instead\n"), path, other);
}

static void switch_to_free_name(kb_output *output, kb_lang lang) {
    kb_text old = output->path;
    output->path = (kb_text){0};
    take_free_from(output, kb_text_string(&old), 2);
    kb_tell_other_name(kb_text_string(&old), kb_text_string(&output->path), lang);
    kb_text_free(&old);
}

static bool is_own(const void *output) {
    return kb_output_is_own(output);
}

bool kb_output_write(kb_output *output, const void *bytes, size_t size, kb_error *error) {
    kb_write_guard guard = {.may_replace = is_own, .context = output};
    while (!output->path.failed) {
        if (kb_write_guarded(kb_text_string(&output->path), bytes, size, &guard, error)) {
            remember(output, bytes, size);
            return true;
        }
        if (!guard.refused)
            return false;
        switch_to_free_name(output, error->lang);
    }
    return kb_no_memory(error);
}

bool kb_output_write_text(kb_output *output, const kb_text *text, kb_error *error) {
    return text->failed ? kb_no_memory(error)
                        : kb_output_write(output, kb_text_string(text), text->length, error);
}

void kb_output_stopped(kb_output *output, kb_lang lang) {
    if (output->claim == KB_REPLACE)
        switch_to_free_name(output, lang);
}

void kb_output_free(kb_output *output) {
    kb_text_free(&output->path);
    *output = (kb_output){0};
}
