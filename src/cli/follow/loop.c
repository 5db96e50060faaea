#include "cli/follow/loop.h"

#include "coach/hint.h"
#include "interface/display.h"
#include "table/show.h"

static void print_help(const kb_follow_session *session) {
    const kb_game *game = session->follower.setup.game;
    kb_lang lang = session->style.lang;
    fputs(kb_tr(lang, game->following ? game->following->help : game->display->help), stdout);
    fputs(
        kb_tr(lang, "You can also type: undo, cards, table, help, quit. A dot counts as Enter.\n"),
        stdout);
}

static void greet(const kb_follow_session *session) {
    kb_lang lang = session->style.lang;
    printf(kb_tr(lang, "You are player %d; the others are numbered in the order of play.\n"),
           session->follower.seat + 1);
    print_help(session);
    if (!session->follower.now.started)
        fputs(kb_tr(lang, "If the game is under way, type midway.\n"), stdout);
    printf(kb_tr(lang, "This game is kept in %s.\n"), kb_text_string(&session->file.path));
    putchar('\n');
}

static bool write_advice(kb_follow_session *session, const kb_record *position, kb_text *out,
                         kb_error *error) {
    kb_view view;
    kb_hint hint;
    kb_ask ask = {.seed = session->seed, .stop = session->stop};
    bool ok = kb_view_of(&view, position, session->follower.seat, error) &&
              kb_hint_ask(session->bot, &view, &ask, &hint, error);
    if (ok) {
        kb_hint_write(&hint, &view, &session->style, out);
        position->setup.game->notation->write_move(&view.seen.state, hint.move, &(kb_style){0},
                                                   &session->advised);
    }
    kb_view_free(&view);
    return ok;
}

typedef enum { TABLE, TABLE_AND_ADVICE, CARDS } screen;

// Refuses until the person has named their cards, since the hand holds placeholders until then.
static bool show(kb_follow_session *session, screen what, kb_error *error) {
    const kb_follower *follower = &session->follower;
    if (!follower->now.started ||
        !kb_record_check_hand(&follower->now.record, follower->seat, error))
        return kb_refuse(error, "first answer the question");
    kb_record position;
    kb_follow_viewer named;
    kb_ask ask = {.seed = session->seed, .stop = session->stop};
    kb_text text = {0};
    kb_follow_name_seats(follower, &session->style, &named);
    kb_text_add(&text, "\n");
    bool ok =
        kb_follow_position(follower, &position, error) &&
        (what == CARDS ? kb_show_cards(session->bot, &position, &named.viewer, &ask, &text, error)
                       : kb_show_table(&position, &named.viewer, &text, error));
    kb_text_add(&text, "\n");
    ok = ok && (what != TABLE_AND_ADVICE || write_advice(session, &position, &text, error));
    kb_record_free(&position);
    kb_cli_print_text(&text);
    return ok;
}

static void print_result(const kb_follow_session *session) {
    const kb_record *record = &session->follower.now.record;
    kb_lang lang = session->style.lang;
    kb_result result;
    if (!kb_record_result(record, &result, &(kb_error){0}) ||
        kb_thrown_in(&result, record->setup.options.seats))
        return;
    float score = result.score[session->follower.seat];
    puts(kb_tr(lang, score == 1   ? KB_TR("You win!")
                     : score == 0 ? KB_TR("You lose.")
                                  : KB_TR("A draw.")));
}

// After the game has changed. Whatever fails here is reported, and the game goes on.
static void after_change(kb_follow_session *session, bool show_table) {
    const kb_follower *follower = &session->follower;
    kb_error error = {.lang = session->style.lang};
    kb_text_clear(&session->advised);
    if (!follower->now.started)
        return;
    if (!kb_follow_autosave(session, &error))
        fprintf(stderr, "kibitz: %s\n", error.message);
    if (kb_follow_wants_advice(follower)) {
        if (!show(session, TABLE_AND_ADVICE, &error))
            puts(error.message);
    } else if (kb_record_turn(&follower->now.record) == KB_NOBODY) {
        print_result(session);
    } else if (show_table) {
        show(session, TABLE, &error);
    }
}

static bool apply_line(kb_follow_session *session, const char *line, kb_error *error) {
    bool started = session->follower.now.started;
    kb_text story = {0};
    if (!kb_follow_input(&session->follower, line, error))
        return false;
    kb_follow_story(&session->follower, &session->style, &story, error);
    kb_cli_print_text(&story);
    after_change(session, !started);
    return true;
}

static bool undo(kb_follow_session *session, kb_error *error) {
    if (!kb_follow_input(&session->follower, "undo", error))
        return false;
    puts(kb_tr(session->style.lang, "Taken back."));
    after_change(session, true);
    return true;
}

static bool is_command(const char *line, const char *spellings) {
    const char *rest = kb_prompt_match(line, spellings);
    return rest && !*rest;
}

// A `?` asks for help, but it is also a kitty or a secret move that the person did not see.
static bool is_answer(const kb_follow_session *session, const char *line) {
    const kb_follower *follower = &session->follower;
    const kb_hidden *hidden = follower->setup.game->hidden;
    return is_command(line, "?") &&
           (follower->now.record.setup.deal.missed || (hidden && hidden->secret));
}

static bool handle_line(kb_follow_session *session, const char *line, kb_error *error) {
    if (is_command(line, KB_UNDO))
        return undo(session, error);
    if (is_command(line, KB_TR("cards")))
        return show(session, CARDS, error);
    if (is_command(line, KB_TR("table")))
        return show(session, TABLE, error);
    if (is_command(line, KB_TR("midway")) && !session->follower.now.started)
        return apply_line(session, "midway", error);
    if (!*line || is_command(line, ".|。"))
        return apply_line(session, kb_text_string(&session->advised), error);
    if (is_command(line, KB_TR("help|?")) && !is_answer(session, line))
        print_help(session);
    else if (is_command(line, KB_QUIT))
        session->quitting = true;
    else
        return apply_line(session, line, error);
    return true;
}

bool kb_follow_loop(kb_follow_session *session, kb_error *error) {
    kb_lang lang = session->style.lang;
    greet(session);
    after_change(session, true);
    while (!session->quitting) {
        kb_follow_question asked = kb_follow_ask(&session->follower);
        char question[sizeof asked.text + 1];
        snprintf(question, sizeof question, "%s ",
                 asked.key ? asked.text
                           : kb_tr(lang, "The game is over: undo, or Enter to leave?"));
        const char *line = kb_prompt_read(session->prompt, question, (const char *[]){NULL});
        session->quitting = !line || (!asked.key && (!*line || is_command(line, ".|。")));
        if (!session->quitting && !handle_line(session, line, error))
            puts(error->message);
    }
    // Once more, so that the exit status tells whether the file holds the game.
    if (!kb_follow_autosave(session, error))
        return false;
    if (session->follower.now.started)
        printf(kb_tr(lang, "Saved in %s.\n"), kb_text_string(&session->file.path));
    return true;
}
