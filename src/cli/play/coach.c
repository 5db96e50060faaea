#include "cli/play/coach.h"

#include "cli/print_review.h"
#include "coach/hint.h"

enum { COACH_STREAM = 0xad71ce }; // of the table's seed, apart from those that deal and play

static uint64_t seed_of(const kb_play_session *session) {
    return kb_seed_child(session->table.seed, COACH_STREAM);
}

// The advice is the expert's, whoever the opponent is. `counted` is what was typed after `cards`,
// or NULL for a hint.
static bool advise(kb_play_session *session, const char *counted, kb_error *error) {
    const kb_record *record = &session->table.record;
    kb_host host = kb_cli_host();
    if (!session->coach)
        session->coach = kb_bot_open("expert", &record->setup, &host, error);
    kb_ask ask = {.seed = seed_of(session), .stop = session->stop};
    kb_text text = {0};
    bool ok =
        session->coach &&
        (counted
             ? kb_show_cards(session->coach, record, &session->viewer, &ask, counted, &text, error)
             : kb_show_hint(session->coach, record, &session->viewer, &ask, &text, error));
    kb_cli_print_text(&text);
    return ok;
}

bool kb_play_hint(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument;
    return advise(session, NULL, error);
}

bool kb_play_cards(kb_play_session *session, const char *argument, kb_error *error) {
    return advise(session, argument, error);
}

static kb_review_ask review_ask(const kb_play_session *session, const kb_host *host) {
    return (kb_review_ask){.seat = session->viewer.seat,
                           .from = session->puzzle ? session->table.puzzle.count : 0,
                           .seed = seed_of(session),
                           .host = host,
                           .stop = session->stop};
}

static bool review(const kb_play_session *session, bool brief, kb_error *error) {
    kb_host host = kb_cli_host();
    kb_review_ask ask = review_ask(session, &host);
    puts(kb_tr(session->lang, "Reviewing your moves..."));
    fflush(stdout);
    return kb_review_and_print(&session->table.record, &ask, &session->viewer.style, brief, error);
}

bool kb_play_review(kb_play_session *session, const char *argument, kb_error *error) {
    (void)argument;
    return review(session, false, error);
}

// Where all is chance, there is nothing to learn from a review.
bool kb_play_brief_review(kb_play_session *session, kb_error *error) {
    const kb_hidden *hidden = session->table.record.setup.game->hidden;
    if (hidden && hidden->secret)
        return true;
    putchar('\n');
    if (!review(session, true, error))
        return false;
    printf("%s\n\n", kb_tr(session->lang, "Type review to see every choice."));
    return true;
}

// At the end of the input the move stands.
static bool takes_back(kb_play_session *session) {
    for (;;) {
        const char *answer =
            kb_prompt_read(session->prompt, kb_tr(session->lang, "Take it back? (yes/no) "),
                           (const char *[]){NULL});
        session->quitting = !answer || kb_prompt_match(answer, KB_QUIT);
        if (session->quitting || kb_prompt_match(answer, KB_NO))
            return false;
        if (!*answer || kb_prompt_match(answer, KB_YES) || kb_prompt_match(answer, KB_UNDO))
            return true;
    }
}

bool kb_play_tutor(kb_play_session *session, kb_error *error) {
    const kb_record *record = &session->table.record;
    kb_host host = kb_cli_host();
    kb_review_ask ask = review_ask(session, &host);
    kb_review last;
    ask.from = record->count - 1;
    if (!kb_review_game(&last, record, &ask, error))
        return false;
    if (last.marks[KB_BLUNDER]) {
        kb_text text = {0};
        kb_verdict_warn(last.choices, record->setup.game, &session->viewer.style, &text);
        kb_cli_print_text(&text);
        if (takes_back(session))
            kb_table_undo(&session->table, ask.seat);
    }
    kb_review_free(&last);
    return true;
}
