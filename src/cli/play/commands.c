#include "cli/play/commands.h"

#include "cli/play/coach.h"
#include "cli/play/files.h"
#include "interface/display.h"

#define COMMAND_COLUMNS 18

// A command that fails has its error shown, and the game goes on.
typedef struct {
    const char *spellings;
    const char *argument; // NULL if it takes none
    const char *help;
    bool (*run)(kb_play_session *session, const char *argument, kb_error *error);
} command;

static bool list_moves(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument;
    if (!kb_record_check_turn(&session->table.record, error))
        return false;
    kb_text moves = {0}, list = {0};
    kb_show_moves(&session->table.record, session->viewer.seat, &session->viewer.style, &moves);
    kb_write_list(kb_text_string(&moves), session->lang, &list);
    puts(kb_text_string(&list));
    kb_text_free(&moves);
    kb_text_free(&list);
    return true;
}

static bool undo(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument;
    bool at_start = session->puzzle && session->table.record.count == session->table.puzzle.count;
    if (at_start || !kb_table_undo(&session->table, session->viewer.seat))
        return kb_refuse(error, "you have no move to take back");
    puts(kb_tr(session->lang, "Your last move is taken back."));
    session->printed_moves = session->table.record.count;
    session->drawn = false;
    return kb_play_autosave(session, error);
}

static bool save(kb_play_session *session, const char *argument, kb_error *error) {
    if (!kb_play_save(session, argument, error))
        return false;
    printf(kb_tr(session->lang, "Saved in %s.\n"), kb_text_string(&session->last_path));
    return true;
}

static bool quit(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument, (void)error;
    session->quitting = true;
    return true;
}

static bool help(kb_play_session *session, const char *argument, kb_error *error);

static const command commands[] = {
    {KB_TR("moves|legal"), NULL, KB_TR("list your legal moves; Tab completes them"), list_moves},
    {KB_TR("hint"), NULL, KB_TR("suggest a move, and say why"), kb_play_hint},
    {KB_TR("cards"), KB_TR("[MOVE]"),
     KB_TR("show which cards are still out and where, or whether a move can be beaten"),
     kb_play_cards},
    {KB_TR("review"), NULL, KB_TR("judge each of your choices so far"), kb_play_review},
    {KB_UNDO, NULL, KB_TR("take back your last move"), undo},
    {KB_TR("save"), KB_TR("[FILE]"), KB_TR("save the game; `kibitz play --from FILE` goes on"),
     save},
    {KB_TR("help|?"), NULL, KB_TR("show this help"), help},
    {KB_QUIT, NULL, KB_TR("leave the table"), quit},
};

static bool help(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument, (void)error;
    puts(kb_tr(session->lang, session->table.record.setup.game->display->help));
    for (const command *c = commands; c < commands + KB_COUNT(commands); c++) {
        kb_text usage = {0};
        kb_prompt_spell(c->spellings, session->lang, &usage);
        kb_text_add(&usage, " %s", c->argument ? kb_tr(session->lang, c->argument) : "");
        int padding = COMMAND_COLUMNS - kb_columns(kb_text_string(&usage), usage.length);
        printf("  %s%*s%s\n", kb_text_string(&usage), kb_max(padding, 1), "",
               kb_tr(session->lang, c->help));
        kb_text_free(&usage);
    }
    session->drawn = false;
    return true;
}

bool kb_play_run_command(kb_play_session *session, const char *line) {
    for (const command *c = commands; c < commands + KB_COUNT(commands); c++) {
        const char *argument = kb_prompt_match(line, c->spellings);
        if (!argument || (*argument && !c->argument))
            continue;
        kb_error error = {.lang = session->lang};
        if (!c->run(session, argument, &error))
            puts(error.message);
        return true;
    }
    return false;
}

void kb_play_list_commands(const kb_play_session *session, kb_text *out) {
    for (const command *c = commands; c < commands + KB_COUNT(commands); c++) {
        kb_prompt_spell(c->spellings, session->lang, out);
        kb_text_add(out, "\n");
    }
}
