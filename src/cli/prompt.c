#include "cli/prompt.h"

#include "games/registry.h"
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define STOP_POLL_MS 100
#define HISTORY_LINES 200
#define LIST_COLUMNS 78

struct kb_prompt {
    const atomic_bool *stop;
    EditLine *editor; // NULL unless both input and output are terminals
    History *history;
    const char *question;
    const char *const *choices;
    char line[KB_MAX_LINE_BYTES + 1];
    unsigned char unread[KB_MAX_LINE_BYTES];
    ssize_t unread_from, unread_end;
    int taken; // bytes, for this answer
};

static volatile sig_atomic_t suspending, continued; // only while a line is being edited

static void on_job_signal(int number) {
    *(number == SIGTSTP ? &suspending : &continued) = 1;
}

// Ctrl-Z hands the terminal back as it was, and `fg` takes it again. libedit's own EL_SIGNAL does
// that only for its own reading function, and takes over Ctrl-C too.
static void handle_job_signals(EditLine *editor) {
    el_set(editor, EL_PREP_TERM, 0);
    if (suspending) {
        struct sigaction caught;
        suspending = 0;
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &caught);
        raise(SIGTSTP);
        sigaction(SIGTSTP, &caught, NULL);
    }
    el_set(editor, EL_PREP_TERM, 1);
    continued = 0;
    putchar('\r');
    el_resize(editor);
    el_set(editor, EL_REFRESH);
}

// The next byte of standard input, or EOF. A plain read would miss a signal that came before it.
static int read_byte(kb_prompt *prompt) {
    while (!*prompt->stop && prompt->taken <= KB_MAX_ANSWER_BYTES) {
        if (suspending || continued)
            handle_job_signals(prompt->editor);
        if (prompt->unread_from < prompt->unread_end) {
            prompt->taken++;
            return prompt->unread[prompt->unread_from++];
        }
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, STOP_POLL_MS) <= 0)
            continue;
        ssize_t got = read(STDIN_FILENO, prompt->unread, sizeof prompt->unread);
        prompt->unread_from = 0;
        prompt->unread_end = got;
        if (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN))
            break;
    }
    return EOF;
}

static kb_prompt *prompt_of(EditLine *editor) {
    void *prompt;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static char *question_of(EditLine *editor) {
    return (char *)prompt_of(editor)->question;
}

// Bytes that are not UTF-8 are dropped.
static int read_character(EditLine *editor, wchar_t *character) {
    mbstate_t state = {0};
    for (int byte; (byte = read_byte(prompt_of(editor))) != EOF;) {
        size_t used = mbrtowc(character, &(char){(char)byte}, 1, &state);
        if (used <= 1)
            return 1;
        if (used == (size_t)-1)
            state = (mbstate_t){0};
    }
    return 0;
}

static char *fold_part(const char *text, size_t length) {
    char *copy = strndup(text, length);
    char *folded = copy ? kb_fold(copy, &(kb_error){0}) : NULL;
    free(copy);
    return folded;
}

// Adds those of `lines` that start with `typed`. Returns the bytes that they all start with.
static size_t find_matches(const char *lines, const char *typed, kb_text *matches) {
    size_t common = 0;
    for (size_t length; (length = strcspn(lines, "\n")) > 0; lines += length + 1) {
        char *folded = fold_part(lines, length);
        if (folded && strncmp(folded, typed, strlen(typed)) == 0) {
            common = matches->length ? common : length;
            kb_text_add(matches, "%.*s\n", (int)length, lines);
            while (common > 0 && (strncmp(kb_text_string(matches), lines, common) != 0 ||
                                  (lines[common] & 0xc0) == 0x80)) // inside a character
                common--;
        }
        free(folded);
    }
    return common;
}

static void print_matches(const char *matches) {
    kb_text list = {0};
    kb_write_list(matches, KB_ENGLISH, &list);
    printf("\n%s\n", kb_text_string(&list));
    kb_text_free(&list);
}

// Extends the text before the cursor as far as the matches agree, and lists them if they differ.
static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    const LineInfo *line = el_line(editor);
    char *typed = fold_part(line->buffer, (size_t)(line->cursor - line->buffer));
    kb_text matches = {0};
    size_t common = 0;
    for (const char *const *lines = prompt_of(editor)->choices; typed && *lines && !matches.length;
         lines++)
        common = find_matches(*lines, typed + strspn(typed, " "), &matches);
    free(typed);
    if (!matches.length)
        return CC_ERROR;
    bool several = strchr(matches.chars, '\n')[1] != '\0';
    if (several)
        print_matches(matches.chars);
    if (common > 0) {
        matches.chars[common] = '\0';
        el_deletestr(editor, (int)(el_wline(editor)->cursor - el_wline(editor)->buffer));
        el_insertstr(editor, matches.chars);
    }
    kb_text_free(&matches);
    return several ? CC_REDISPLAY : CC_REFRESH;
}

static bool open_editor(kb_prompt *prompt) {
    setlocale(LC_CTYPE, "C.UTF-8"); // libedit drops what the locale cannot print
    EditLine *editor = prompt->editor = el_init("kibitz", stdin, stdout, stderr);
    prompt->history = history_init();
    if (!editor || !prompt->history)
        return false;
    history(prompt->history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_PROMPT, question_of);
    el_set(editor, EL_GETCFN, read_character);
    el_set(editor, EL_HIST, history, prompt->history);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete the line", complete); // el_set would leak
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    return true;
}

kb_prompt *kb_prompt_open(const atomic_bool *stop, kb_error *error) {
    kb_prompt *prompt = calloc(1, sizeof *prompt);
    if (prompt) {
        prompt->stop = stop;
        if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || open_editor(prompt))
            return prompt;
    }
    kb_prompt_close(prompt);
    kb_no_memory(error);
    return NULL;
}

void kb_prompt_close(kb_prompt *prompt) {
    if (prompt && prompt->editor)
        el_end(prompt->editor);
    if (prompt && prompt->history)
        history_end(prompt->history);
    free(prompt);
}

bool kb_prompt_check(const kb_prompt *prompt, kb_error *error) {
    return prompt->taken <= KB_MAX_ANSWER_BYTES ||
           kb_refuse(error, "an answer on standard input is too long: the limit is %d bytes",
                     KB_MAX_ANSWER_BYTES);
}

static char *read_edited(kb_prompt *prompt) {
    const struct sigaction action = {.sa_handler = on_job_signal, .sa_flags = SA_RESTART};
    struct sigaction on_suspend, on_continue;
    sigaction(SIGTSTP, &action, &on_suspend);
    sigaction(SIGCONT, &action, &on_continue);
    el_resize(prompt->editor);
    const char *typed = el_gets(prompt->editor, &(int){0});
    sigaction(SIGTSTP, &on_suspend, NULL);
    sigaction(SIGCONT, &on_continue, NULL);
    if (!typed)
        return NULL;
    snprintf(prompt->line, sizeof prompt->line, "%s", typed);
    char *line = kb_trim(prompt->line);
    if (*line)
        history(prompt->history, &(HistEvent){0}, H_ENTER, line);
    return line;
}

static char *read_plain(kb_prompt *prompt) {
    bool typed = isatty(STDIN_FILENO);
    fputs(prompt->question, stdout);
    fflush(stdout);
    for (;;) {
        int byte, length = 0;
        while ((byte = read_byte(prompt)) != EOF && byte != '\n')
            if (length < KB_MAX_LINE_BYTES)
                prompt->line[length++] = (char)(byte < ' ' ? ' ' : byte);
        prompt->line[length] = '\0';
        char *line = kb_trim(prompt->line);
        if (*line && !typed)
            puts(line);
        if (*line || byte == EOF || typed)
            return *line || byte != EOF ? line : NULL;
    }
}

char *kb_prompt_read(kb_prompt *prompt, const char *question, const char *const *choices) {
    prompt->question = question;
    prompt->choices = choices;
    fflush(stdout);
    char *line = prompt->editor ? read_edited(prompt) : read_plain(prompt);
    if (line && !*prompt->stop && prompt->taken <= KB_MAX_ANSWER_BYTES) {
        prompt->taken = 0;
        return line;
    }
    putchar('\n');
    return NULL;
}

static bool is_spelling(const char *word, const char *spellings) {
    for (size_t length; *spellings; spellings += length + (spellings[length] == '|')) {
        length = strcspn(spellings, "|");
        if (length == strlen(word) && strncmp(spellings, word, length) == 0)
            return true;
    }
    return false;
}

const char *kb_prompt_match(const char *line, const char *spellings) {
    static const char wide_space[] = "\u3000"; // what a Chinese keyboard types
    const char *rest = line;
    while (*rest && *rest != ' ' && strncmp(rest, wide_space, strlen(wide_space)) != 0)
        rest++;
    char *word = fold_part(line, (size_t)(rest - line));
    bool matches = false;
    for (kb_lang lang = KB_ENGLISH; word && lang <= KB_CHINESE; lang++)
        matches = matches || is_spelling(word, kb_tr(lang, spellings));
    free(word);
    while (kb_skip(&rest, " ") || kb_skip(&rest, wide_space))
        continue;
    return matches ? rest : NULL;
}

bool kb_read_game(const char *typed, kb_setup *setup, kb_error *error) {
    for (int i = 0; kb_game_at(i); i++) {
        const char *rest = kb_prompt_match(typed, kb_game_at(i)->name);
        if (rest && !*rest)
            return kb_setup_from_spec(kb_game_at(i)->name, setup, error);
    }
    return kb_setup_from_spec(typed, setup, error);
}

void kb_prompt_spell(const char *spellings, kb_lang lang, kb_text *out) {
    const char *own = kb_tr(lang, spellings);
    kb_text_add(out, "%.*s", (int)strcspn(own, "|"), own);
}

kb_style kb_prompt_style(kb_lang lang) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    bool plain = (no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0);
    return (kb_style){.screen = true, .colour = !plain && isatty(STDOUT_FILENO), .lang = lang};
}

void kb_write_list(const char *lines, kb_lang lang, kb_text *out) {
    int used = 0;
    for (size_t length; (length = strcspn(lines, "\n")) > 0; lines += length + 1) {
        int columns = kb_columns(lines, length) + 2;
        bool fits = used + columns <= LIST_COLUMNS;
        kb_text_add(out, "%s%.*s",
                    !used  ? ""
                    : fits ? kb_tr(lang, ", ")
                           : kb_tr(lang, ",\n"),
                    (int)length, lines);
        used = (fits ? used : 0) + columns;
    }
}
