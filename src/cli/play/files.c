// Saving the terminal table's games.
#include "cli/play/play.h"

#include "host/files.h"
#include <stdlib.h>

int kb_saved_seat(const char *text) {
    const char *comment = strstr(text, KB_SEAT_COMMENT);
    int seat = comment ? comment[strlen(KB_SEAT_COMMENT)] - '1' : KB_NOBODY;
    return seat >= 0 && seat < KB_MAX_SEATS ? seat : KB_NOBODY;
}

static bool write_game(const kb_sitting *sitting, kb_output *file, kb_error *error) {
    kb_text text = {0};
    kb_record_write(&sitting->table.record, &text);
    kb_text_add(&text, KB_SEAT_COMMENT "%d\n", sitting->viewer.seat + 1);
    bool written = kb_output_write_text(file, &text, error);
    kb_text_free(&text);
    return written;
}

static bool is_from(const kb_sitting *sitting, const char *path) {
    return sitting->from && strcmp(sitting->from, "-") != 0 && kb_same_file(path, sitting->from);
}

static bool check_not_input(const kb_sitting *sitting, const char *path, kb_error *error) {
    if (sitting->from_is_view && is_from(sitting, path))
        return kb_refuse(error,
                         "%.200s has only what a player saw, and not even --force puts invented "
                         "cards in it: choose another name",
                         path);
    return kb_check_not_input(path, error);
}

bool kb_sitting_claim(kb_sitting *sitting, const kb_cli *cli, kb_error *error) {
    const char *kept = sitting->kept;
    const char *from = sitting->from && is_from(sitting, sitting->from) ? sitting->from : NULL;
    if (sitting->from_is_view && from && !kb_note_input(from, error))
        return false;
    if (kept && !check_not_input(sitting, kept, error))
        return false;
    if (kept && is_from(sitting, kept))
        return kb_output_claim(&sitting->kept_file, kept, KB_GO_ON, error);
    // A game may well come from a file that cannot be written.
    if (from && !kb_output_claim(&sitting->saved_file, from, KB_GO_ON, &(kb_error){0}))
        kb_output_free(&sitting->saved_file);
    return !kept || kb_cli_claim(cli, &sitting->kept_file, kept, error);
}

bool kb_sitting_keep(kb_sitting *sitting, kb_error *error) {
    return !sitting->kept || write_game(sitting, &sitting->kept_file, error);
}

void kb_sitting_next_file(kb_sitting *sitting) {
    kb_output_free(&sitting->saved_file);
    kb_text_clear(&sitting->last_path);
    if (!sitting->kept)
        return;
    kb_output_take_free(&sitting->kept_file, sitting->kept);
    printf(kb_tr(sitting->lang, "This game is kept in %s.\n"),
           kb_text_string(&sitting->kept_file.path));
}

static void write_usual_name(const kb_sitting *sitting, kb_text *out) {
    const kb_text *known =
        sitting->last_path.length ? &sitting->last_path : &sitting->kept_file.path;
    kb_output unused = {0};
    char name[64];
    snprintf(name, sizeof name, "%s.txt", sitting->table.record.setup.game->name);
    kb_output_take_free(&unused, name);
    kb_text_add(out, "%s", kb_text_string(known->length ? known : &unused.path));
    kb_output_free(&unused);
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

static bool holds_game(const kb_output *file, const char *path) {
    return kb_same_file(kb_text_string(&file->path), path) && kb_output_is_own(file);
}

static bool agrees_to_replace(kb_sitting *sitting) {
    const char *answer = kb_prompt_read(
        sitting->prompt, kb_tr(sitting->lang, "That file exists. Replace it? (yes/no) "),
        (const char *[]){NULL});
    sitting->leaving = !answer;
    return answer && kb_prompt_match(answer, KB_YES);
}

// The output for that name, or NULL if the game may not be saved there.
static kb_output *find_file(kb_sitting *sitting, const char *path, kb_error *error) {
    if (holds_game(&sitting->kept_file, path))
        return &sitting->kept_file;
    if (holds_game(&sitting->saved_file, path))
        return &sitting->saved_file;
    bool taken = kb_bytes_held(path) > 0;
    bool claimed =
        check_not_input(sitting, path, error) &&
        (!taken || agrees_to_replace(sitting) || kb_refuse(error, "the game is not saved")) &&
        kb_output_claim(&sitting->saved_file, path, taken ? KB_REPLACE : KB_CREATE, error);
    return claimed ? &sitting->saved_file : NULL;
}

bool kb_sitting_save(kb_sitting *sitting, const char *typed, kb_error *error) {
    kb_text path = {0};
    if (*typed)
        write_typed_name(typed, &path);
    else
        write_usual_name(sitting, &path);
    kb_output *file = find_file(sitting, kb_text_string(&path), error);
    bool saved = file && write_game(sitting, file, error);
    kb_text_free(&path);
    if (saved) {
        kb_text_clear(&sitting->last_path);
        kb_text_add(&sitting->last_path, "%s", kb_text_string(&file->path));
    }
    return saved;
}
