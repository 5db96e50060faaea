#include "cli/follow/loop.h"

#include "cli/follow/entries.h"
#include "coach/hint.h"
#include "follow/story.h"
#include "interface/display.h"
#include <stdlib.h>

static void print_help(const kb_follow_session *session) {
    const kb_game *game = session->follower.setup.game;
    kb_lang lang = session->style.lang;
    fputs(kb_tr(lang, game->following ? game->following->help : game->display->help), stdout);
    fputs(kb_tr(lang,
                "You can also type: undo, redo, cards, table, help, quit. A dot counts as Enter.\n"
                "list numbers your entries: mend 5 LINE, insert 5 LINE and drop 5 change them.\n"),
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

// Out of turn Enter stands for another player's pass, and so not for the advice.
static void offer(kb_follow_session *session, const kb_view *view, kb_move move, kb_text *out) {
    const kb_game *game = view->seen.setup.game;
    if (!kb_record_ends_in_step(&view->seen)) {
        kb_text_add(&session->advised, "%s", game->notation->readings ? "=" : "");
        game->notation->write_move(&view->seen.state, move, &(kb_style){0}, &session->advised);
    } else if (kb_view_move(view, move) != KB_WAIT) {
        kb_text_add(
            out, "%s",
            kb_tr(session->style.lang, "You need not wait: type the card if you play it.\n"));
    }
}

static bool write_advice(kb_follow_session *session, kb_text *out, kb_error *error) {
    const kb_follower *follower = &session->follower;
    kb_view view;
    kb_hint hint;
    kb_ask ask = {.seed = session->seed, .stop = session->stop};
    bool ok = kb_view_to_act(&view, &follower->now.record, follower->seat, error) &&
              kb_hint_ask(session->bot, &view, &ask, &hint, error);
    if (ok) {
        kb_hint_write(&hint, &view, &session->style, out);
        offer(session, &view, hint.move, out);
    }
    kb_view_free(&view);
    return ok;
}

// Shows the counter, for which `counted` is what was typed after `cards`, or with NULL the table.
// Refuses until the person has named their cards, since the hand holds placeholders until then.
static bool show(kb_follow_session *session, const char *counted, kb_error *error) {
    const kb_follower *follower = &session->follower;
    if (!follower->now.started ||
        !kb_record_check_hand(&follower->now.record, follower->seat, error))
        return kb_refuse(error, "first answer the question");
    const kb_record *record = &follower->now.record;
    kb_follow_viewer named;
    kb_ask ask = {.seed = session->seed, .stop = session->stop};
    kb_text text = {0};
    kb_follow_name_seats(follower, &session->style, &named);
    kb_text_add(&text, "\n");
    bool ok = counted
                  ? kb_show_cards(session->bot, record, &named.viewer, &ask, counted, &text, error)
                  : kb_show_table(record, &named.viewer, &text, error);
    kb_text_add(&text, "\n");
    kb_cli_print_text(&text);
    return ok;
}

// Where the user can only wait, the table is left out unless it is asked for.
static bool advise(kb_follow_session *session, bool show_table, kb_error *error) {
    const kb_follower *follower = &session->follower;
    kb_move moves[KB_MAX_MOVES];
    const kb_rules *rules = follower->setup.game->rules;
    int count = kb_moves_of(rules, &follower->now.record.state, follower->seat, moves);
    bool waits = kb_record_turn(&follower->now.record) != follower->seat &&
                 (!count || kb_without_seat(moves[0]) == rules->free_order->decline);
    kb_text text = {0};
    bool ok = ((waits && !show_table) || show(session, NULL, error)) &&
              write_advice(session, &text, error);
    kb_cli_print_text(&text);
    return ok;
}

static void print_readings(const kb_follow_session *session, const kb_readings *readings) {
    kb_text text = {0};
    for (int i = 0; i < readings->count; i++) {
        kb_text_add(&text, "  %d. ", i + 1);
        kb_follow_write_reading(&session->follower, readings->moves[i], &session->style, &text);
        kb_text_add(&text, "\n");
    }
    kb_cli_print_text(&text);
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
    kb_text outcome = {0};
    kb_follow_write_outcome(&session->follower, &session->style, &outcome);
    kb_cli_print_text(&outcome);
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
        if (!advise(session, show_table, &error))
            puts(error.message);
    } else if (kb_record_turn(&follower->now.record) == KB_NOBODY) {
        print_result(session);
    } else if (show_table) {
        show(session, NULL, &error);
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

// Shows the entries from the first that has changed, or has entered the game.
static bool change(kb_follow_session *session, const char *line, kb_error *error) {
    int first = session->follower.entries.made + 1;
    if (!kb_follow_input(&session->follower, line, error))
        return false;
    int number = (int)strtol(line + strcspn(line, " "), NULL, 10);
    if (kb_follow_listed(&session->follower))
        kb_follow_print_entries(session, number ? kb_min(number, first) : first);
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
    kb_text command = {0};
    if (kb_follow_is_change(line, &command)) {
        bool changed = command.failed ? kb_no_memory(error) : change(session, command.chars, error);
        kb_text_free(&command);
        return changed;
    }
    if (is_command(line, KB_UNDO))
        return undo(session, error);
    const char *counted = kb_prompt_match(line, KB_TR("cards"));
    if (counted)
        return show(session, counted, error);
    if (is_command(line, KB_TR("table")))
        return show(session, NULL, error);
    if (is_command(line, KB_TR("midway")) && !session->follower.now.started)
        return apply_line(session, "midway", error);
    if (!*line || is_command(line, ".|。"))
        return apply_line(session, kb_text_string(&session->advised), error);
    if (is_command(line, KB_TR("help|?")) && !is_answer(session, line))
        print_help(session);
    else if (is_command(line, KB_TR("list")))
        kb_follow_print_entries(session, 1);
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
        kb_follow_print_waiting(session);
        print_readings(session, &asked.readings);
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
