// What a person may type at the table besides a move. A word must not also be a move in any
// game or language, so there are no abbreviations: `q` is a queen.
#include "cli/play/play.h"

#include "interface/display.h"

#define WORD_COLUMNS 18

// A word that fails has its error shown, and the game goes on.
typedef struct {
    const char *spellings;
    const char *argument; // NULL if it takes none
    const char *help;
    bool (*run)(kb_sitting *sitting, const char *argument, kb_error *error);
} word;

static bool list_moves(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument;
    if (!kb_record_check_turn(&sitting->table.record, error))
        return false;
    kb_text moves = {0}, list = {0};
    kb_show_moves(&sitting->table.record, &sitting->viewer.style, &moves);
    kb_write_list(kb_text_string(&moves), &list);
    puts(kb_text_string(&list));
    kb_text_free(&moves);
    kb_text_free(&list);
    return true;
}

static bool undo(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument;
    bool at_start = sitting->puzzle && sitting->table.record.count == sitting->table.puzzle.count;
    if (at_start || !kb_table_undo(&sitting->table, sitting->viewer.seat))
        return kb_refuse(error, "you have no move to take back");
    puts(kb_tr(sitting->lang, "Your last move is taken back."));
    sitting->told = sitting->table.record.count;
    sitting->drawn = false;
    return kb_sitting_keep(sitting, error);
}

static bool save(kb_sitting *sitting, const char *argument, kb_error *error) {
    if (!kb_sitting_save(sitting, argument, error))
        return false;
    printf(kb_tr(sitting->lang, "Saved in %s.\n"), kb_text_string(&sitting->last_path));
    return true;
}

static bool quit(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument, (void)error;
    sitting->leaving = true;
    return true;
}

static bool help(kb_sitting *sitting, const char *argument, kb_error *error);

static const word words[] = {
    {KB_TR("moves|legal"), NULL, KB_TR("list your legal moves; Tab completes them"), list_moves},
    {KB_TR("hint"), NULL, KB_TR("suggest a move, and say why"), kb_sitting_hint},
    {KB_TR("cards"), NULL, KB_TR("show which cards are still out, and where"), kb_sitting_cards},
    {KB_TR("review"), NULL, KB_TR("judge each of your choices so far"), kb_sitting_review},
    {KB_UNDO, NULL, KB_TR("take back your last move"), undo},
    {KB_TR("save"), KB_TR("[FILE]"), KB_TR("save the game; `kibitz play --from FILE` goes on"),
     save},
    {KB_TR("help|?"), NULL, KB_TR("show this help"), help},
    {KB_QUIT, NULL, KB_TR("leave the table"), quit},
};

static bool help(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument, (void)error;
    puts(kb_tr(sitting->lang, sitting->table.record.setup.game->display->help));
    for (const word *w = words; w < words + KB_COUNT(words); w++) {
        kb_text usage = {0};
        kb_prompt_spell(w->spellings, sitting->lang, &usage);
        kb_text_add(&usage, " %s", w->argument ? kb_tr(sitting->lang, w->argument) : "");
        int padding = WORD_COLUMNS - kb_columns(kb_text_string(&usage), usage.length);
        printf("  %s%*s%s\n", kb_text_string(&usage), kb_max(padding, 1), "",
               kb_tr(sitting->lang, w->help));
        kb_text_free(&usage);
    }
    sitting->drawn = false;
    return true;
}

bool kb_sitting_obey(kb_sitting *sitting, const char *line) {
    for (const word *w = words; w < words + KB_COUNT(words); w++) {
        const char *argument = kb_prompt_match(line, w->spellings);
        if (!argument || (*argument && !w->argument))
            continue;
        kb_error error = {.lang = sitting->lang};
        if (!w->run(sitting, argument, &error))
            puts(error.message);
        return true;
    }
    return false;
}

void kb_sitting_words(const kb_sitting *sitting, kb_text *out) {
    for (const word *w = words; w < words + KB_COUNT(words); w++) {
        kb_prompt_spell(w->spellings, sitting->lang, out);
        kb_text_add(out, "\n");
    }
}
