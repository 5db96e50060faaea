// Saving the terminal table's games.
#include "cli/play.h"

#include "host/files.h"
#include <stdlib.h>
#include <sys/stat.h>

int kb_saved_seat(const char *text) {
    const char *comment = strstr(text, KB_SEAT_COMMENT);
    int seat = comment ? comment[strlen(KB_SEAT_COMMENT)] - '1' : KB_NOBODY;
    return seat >= 0 && seat < KB_MAX_SEATS ? seat : KB_NOBODY;
}

static bool write_game(const kb_sitting *sitting, const char *path, kb_error *error) {
    kb_text text = {0};
    kb_record_write(&sitting->table.record, &text);
    kb_text_add(&text, KB_SEAT_COMMENT "%d\n", sitting->viewer.seat + 1);
    bool written =
        text.failed ? kb_no_memory(error) : kb_write_file(path, text.chars, text.length, error);
    kb_text_free(&text);
    return written;
}

bool kb_sitting_keep(const kb_sitting *sitting, kb_error *error) {
    return !sitting->kept || write_game(sitting, kb_text_string(&sitting->kept_path), error);
}

static bool holds_something(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

void kb_write_free_name(const char *path, kb_text *out) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.'), *ending = dot && dot > name ? dot : strchr(name, '\0');
    kb_text_clear(out);
    kb_text_add(out, "%s", path);
    for (int number = 2; holds_something(kb_text_string(out)); number++) {
        kb_text_clear(out);
        kb_text_add(out, "%.*s-%d%s", (int)(ending - path), path, number, ending);
    }
}

void kb_sitting_next_file(kb_sitting *sitting) {
    sitting->from = NULL;
    kb_text_clear(&sitting->last_path);
    if (!sitting->kept)
        return;
    kb_write_free_name(sitting->kept, &sitting->kept_path);
    printf(kb_tr(sitting->lang, "This game is kept in %s.\n"), kb_text_string(&sitting->kept_path));
}

static void write_usual_name(const kb_sitting *sitting, kb_text *out) {
    const kb_text *known = sitting->last_path.length ? &sitting->last_path : &sitting->kept_path;
    char name[64];
    snprintf(name, sizeof name, "%s.txt", sitting->table.record.setup.game->name);
    if (known->length)
        kb_text_add(out, "%s", known->chars);
    else
        kb_write_free_name(name, out);
}

// No shell has seen the name, so quotes and ~/ are still in it.
static void write_typed_name(const char *typed, kb_text *out) {
    int length = (int)strlen(typed);
    bool quoted = length > 2 && strchr("\"'", *typed) && typed[length - 1] == *typed;
    const char *start = typed + quoted, *end = typed + length - quoted, *home = getenv("HOME");
    if (home && kb_skip(&start, "~/"))
        kb_text_add(out, "%s/", home);
    kb_text_add(out, "%.*s", (int)(end - start), start);
}

static bool may_write(kb_sitting *sitting, const char *path) {
    if (!holds_something(path) || strcmp(path, kb_text_string(&sitting->last_path)) == 0 ||
        strcmp(path, kb_text_string(&sitting->kept_path)) == 0 ||
        (sitting->from && strcmp(path, sitting->from) == 0))
        return true;
    const char *answer = kb_prompt_read(
        sitting->prompt, kb_tr(sitting->lang, "That file exists. Replace it? (yes/no) "),
        (const char *[]){NULL});
    sitting->leaving = !answer;
    return answer && kb_prompt_match(answer, KB_YES);
}

bool kb_sitting_save(kb_sitting *sitting, const char *typed, kb_error *error) {
    kb_text path = {0};
    if (*typed)
        write_typed_name(typed, &path);
    else
        write_usual_name(sitting, &path);
    bool saved = may_write(sitting, kb_text_string(&path))
                     ? write_game(sitting, kb_text_string(&path), error)
                     : kb_refuse(error, "the game is not saved");
    kb_text_free(saved ? &sitting->last_path : &path);
    if (saved)
        sitting->last_path = path;
    return saved;
}
