// The coach at the terminal table: hints, the card counter, the tutor and the review.
#include "cli/play/play.h"

#include "cli/commands/review.h"
#include "coach/hint.h"

enum { COACH_STREAM = 0xad71ce }; // of the table's seed, apart from those that deal and play

typedef bool advice_writer(kb_bot *bot, const kb_record *record, const kb_viewer *viewer,
                           const kb_ask *ask, kb_text *out, kb_error *error);

static uint64_t seed_of(const kb_sitting *sitting) {
    return kb_seed_child(sitting->table.seed, COACH_STREAM);
}

// The advice is the expert's, whoever the opponent is.
static bool advise(kb_sitting *sitting, advice_writer *write, kb_error *error) {
    const kb_record *record = &sitting->table.record;
    kb_host host = kb_cli_host();
    if (!sitting->coach)
        sitting->coach = kb_bot_open("expert", &record->setup, &host, error);
    kb_ask ask = {.seed = seed_of(sitting), .stop = sitting->stop};
    kb_text text = {0};
    bool ok = sitting->coach && write(sitting->coach, record, &sitting->viewer, &ask, &text, error);
    fputs(kb_text_string(&text), stdout);
    kb_text_free(&text);
    return ok;
}

bool kb_sitting_hint(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument;
    return advise(sitting, kb_show_hint, error);
}

bool kb_sitting_cards(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument;
    return advise(sitting, kb_show_cards, error);
}

static kb_review_ask review_ask(const kb_sitting *sitting, const kb_host *host) {
    return (kb_review_ask){.seat = sitting->viewer.seat,
                           .from = sitting->puzzle ? sitting->table.puzzle.count : 0,
                           .seed = seed_of(sitting),
                           .host = host,
                           .stop = sitting->stop};
}

static bool review(const kb_sitting *sitting, bool brief, kb_error *error) {
    kb_host host = kb_cli_host();
    kb_review_ask ask = review_ask(sitting, &host);
    puts(kb_tr(sitting->lang, "Reviewing your moves..."));
    fflush(stdout);
    return kb_print_review(&sitting->table.record, &ask, &sitting->viewer.style, brief, error);
}

bool kb_sitting_review(kb_sitting *sitting, const char *argument, kb_error *error) {
    (void)argument;
    return review(sitting, false, error);
}

// Where all is chance, there is nothing to learn from a review.
bool kb_sitting_sum_up(kb_sitting *sitting, kb_error *error) {
    const kb_hidden *hidden = sitting->table.record.setup.game->hidden;
    if (hidden && hidden->secret)
        return true;
    putchar('\n');
    if (!review(sitting, true, error))
        return false;
    printf("%s\n\n", kb_tr(sitting->lang, "Type review to see every choice."));
    return true;
}

// At the end of the input the move stands.
static bool takes_back(kb_sitting *sitting) {
    for (;;) {
        const char *answer =
            kb_prompt_read(sitting->prompt, kb_tr(sitting->lang, "Take it back? (yes/no) "),
                           (const char *[]){NULL});
        sitting->leaving = !answer || kb_prompt_match(answer, KB_QUIT);
        if (sitting->leaving || kb_prompt_match(answer, KB_NO))
            return false;
        if (!*answer || kb_prompt_match(answer, KB_YES) || kb_prompt_match(answer, KB_UNDO))
            return true;
    }
}

bool kb_sitting_tutor(kb_sitting *sitting, kb_error *error) {
    const kb_record *record = &sitting->table.record;
    kb_host host = kb_cli_host();
    kb_review_ask ask = review_ask(sitting, &host);
    kb_review last;
    ask.from = record->count - 1;
    if (!kb_review_game(&last, record, &ask, error))
        return false;
    if (last.marks[KB_BLUNDER]) {
        kb_text text = {0};
        kb_verdict_warn(last.choices, record->setup.game, &sitting->viewer.style, &text);
        fputs(kb_text_string(&text), stdout);
        kb_text_free(&text);
        if (takes_back(sitting))
            kb_table_undo(&sitting->table, ask.seat);
    }
    kb_review_free(&last);
    return true;
}
