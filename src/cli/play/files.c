#include "cli/play/files.h"

#include "cli/record_comments.h"
#include "host/files.h"
#include <stdlib.h>

static bool write_game(const kb_play_session *session, kb_output *file, kb_error *error) {
    kb_text text = {0};
    kb_record_write(&session->table.record, &text);
    kb_text_add(&text, KB_SEAT_COMMENT "%d\n", session->viewer.seat + 1);
    bool written = kb_output_write_text(file, &text, error);
    kb_text_free(&text);
    return written;
}

static bool is_from(const kb_play_session *session, const char *path) {
    return session->from && strcmp(session->from, "-") != 0 && kb_same_file(path, session->from);
}

static bool check_not_input(const kb_play_session *session, const char *path, kb_error *error) {
    if (session->from_is_view && is_from(session, path))
        return kb_refuse(error,
                         "%.200s has only what a player saw, and not even --force puts invented "
                         "cards in it: choose another name",
                         path);
    return kb_check_not_input(path, error);
}

bool kb_play_claim_files(kb_play_session *session, const kb_cli *cli, kb_error *error) {
    const char *autosave_path = session->autosave_path;
    const char *from = session->from && is_from(session, session->from) ? session->from : NULL;
    if ((session->from_is_view || session->from_is_log) && from && !kb_note_input(from, error))
        return false;
    if (autosave_path && !check_not_input(session, autosave_path, error))
        return false;
    if (autosave_path && is_from(session, autosave_path))
        return kb_output_claim(&session->autosave_file, autosave_path, KB_CONTINUE, error);
    // A game may well come from a file that cannot be written.
    if (from && !kb_output_claim(&session->saved_file, from, KB_CONTINUE, &(kb_error){0}))
        kb_output_free(&session->saved_file);
    return !autosave_path || kb_cli_claim(cli, &session->autosave_file, autosave_path, error);
}

bool kb_play_autosave(kb_play_session *session, kb_error *error) {
    return !session->autosave_path || write_game(session, &session->autosave_file, error);
}

void kb_play_next_file(kb_play_session *session) {
    kb_output_free(&session->saved_file);
    kb_text_clear(&session->last_path);
    if (!session->autosave_path)
        return;
    kb_output_take_free(&session->autosave_file, session->autosave_path);
    printf(kb_tr(session->lang, "This game is kept in %s.\n"),
           kb_text_string(&session->autosave_file.path));
}

static void write_default_name(const kb_play_session *session, kb_text *out) {
    const kb_text *known =
        session->last_path.length ? &session->last_path : &session->autosave_file.path;
    kb_output unused = {0};
    char name[64];
    snprintf(name, sizeof name, "%s.txt", session->table.record.setup.game->name);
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

static bool agrees_to_replace(kb_play_session *session) {
    const char *answer = kb_prompt_read(
        session->prompt, kb_tr(session->lang, "That file exists. Replace it? (yes/no) "),
        (const char *[]){NULL});
    session->quitting = !answer;
    return answer && kb_prompt_match(answer, KB_YES);
}

// The output for that name, or NULL if the game may not be saved there.
static kb_output *find_file(kb_play_session *session, const char *path, kb_error *error) {
    if (holds_game(&session->autosave_file, path))
        return &session->autosave_file;
    if (holds_game(&session->saved_file, path))
        return &session->saved_file;
    bool taken = kb_bytes_held(path) > 0;
    bool claimed =
        check_not_input(session, path, error) &&
        (!taken || agrees_to_replace(session) || kb_refuse(error, "the game is not saved")) &&
        kb_output_claim(&session->saved_file, path, taken ? KB_REPLACE : KB_CREATE, error);
    return claimed ? &session->saved_file : NULL;
}

bool kb_play_save(kb_play_session *session, const char *typed, kb_error *error) {
    kb_text path = {0};
    if (*typed)
        write_typed_name(typed, &path);
    else
        write_default_name(session, &path);
    kb_output *file = find_file(session, kb_text_string(&path), error);
    bool saved = file && write_game(session, file, error);
    kb_text_free(&path);
    if (saved) {
        kb_text_clear(&session->last_path);
        kb_text_add(&session->last_path, "%s", kb_text_string(&file->path));
    }
    return saved;
}
