#include "cli/games_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The name of the folder's next game, or NULL.
static const char *next_game(DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int length = 0;
        sscanf(entry->d_name, "%*[0-9]v%*[0-9]-deal%*[0-9]-game%*[0-9].txt%n", &length);
        sscanf(entry->d_name, "selfplay-%*[0-9].txt%n", &length);
        if (length > 0 && !entry->d_name[length])
            return entry->d_name;
    }
    return NULL;
}

static bool find_games(const char *path, bool *found, kb_error *error) {
    DIR *listing = opendir(path);
    if (!listing)
        return kb_refuse(error, "cannot open the folder %.200s: %s", path, strerror(errno));
    *found = next_game(listing) != NULL;
    closedir(listing);
    return true;
}

static bool cannot_make(const char *path, kb_error *error) {
    return kb_refuse(error, "cannot make the folder %.200s: %s", path, strerror(errno));
}

bool kb_games_folder_claim(kb_games_folder *folder, const char *path, bool force, kb_error *error) {
    folder->path = path;
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return cannot_make(path, error);
    return find_games(path, &folder->replaces, error) &&
           (!folder->replaces || force ||
            kb_refuse(error,
                      "%.200s holds the games of an earlier run: choose another folder, or add "
                      "--force to replace them",
                      path));
}

// Not before the first game, since another run may have taken the folder after the claim.
static bool choose_current(kb_games_folder *folder, kb_error *error) {
    bool taken;
    if (!find_games(folder->path, &taken, error))
        return false;
    kb_text_add(&folder->current, "%s", folder->path);
    for (int number = 2; taken && !folder->current.failed; number++) {
        kb_text_clear(&folder->current);
        kb_text_add(&folder->current, "%s/run-%d", folder->path, number);
        taken = mkdir(kb_text_string(&folder->current), 0777) != 0;
        if (taken && errno != EEXIST)
            return cannot_make(kb_text_string(&folder->current), error);
    }
    return !folder->current.failed || kb_no_memory(error);
}

bool kb_games_folder_add(kb_games_folder *folder, const char *name, const kb_text *record,
                         kb_error *error) {
    if (!folder->current.length && !choose_current(folder, error))
        return false;
    kb_output file = {0};
    kb_text_add(&file.path, "%s/%s", folder->current.chars, name);
    bool written = kb_output_write_text(&file, record, error);
    kb_output_free(&file);
    return written;
}

static bool replace_games(const kb_games_folder *folder, kb_error *error) {
    DIR *old = opendir(folder->path), *fresh = old ? opendir(folder->current.chars) : NULL;
    bool ok = fresh != NULL;
    for (const char *name; ok && (name = next_game(old));)
        ok = unlinkat(dirfd(old), name, 0) == 0;
    for (const char *name; ok && (name = next_game(fresh));)
        ok = renameat(dirfd(fresh), name, dirfd(old), name) == 0;
    if (ok)
        rmdir(folder->current.chars);
    else
        kb_error_set(error, KB_FAILED, "cannot move the games out of %.200s: %s",
                     folder->current.chars, strerror(errno));
    if (fresh)
        closedir(fresh);
    if (old)
        closedir(old);
    return ok;
}

bool kb_games_folder_finish(kb_games_folder *folder, bool complete, kb_error *error) {
    if (!folder->current.length || strcmp(folder->current.chars, folder->path) == 0)
        return true;
    if (complete && folder->replaces)
        return replace_games(folder, error);
    fprintf(stderr, "kibitz: the games in %s are left as they are; this run's are in %s\n",
            folder->path, folder->current.chars);
    return true;
}

void kb_games_folder_free(kb_games_folder *folder) {
    kb_text_free(&folder->current);
}
