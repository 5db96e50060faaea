// The dialogue of `kibitz follow`: ask, say what the answer was taken to mean, advise.
#include "cli/follow/follow.h"

#include "coach/hint.h"
#include "interface/display.h"

static bool print(kb_text *text, bool complete) {
    fputs(kb_text_string(text), stdout);
    kb_text_free(text);
    return complete;
}

static void print_help(const kb_watch *watch) {
    const kb_game *game = watch->follower.setup.game;
    kb_lang lang = watch->style.lang;
    fputs(kb_tr(lang, game->following ? game->following->help : game->display->help), stdout);
    fputs(
        kb_tr(lang, "You can also type: undo, cards, table, help, quit. A dot counts as Enter.\n"),
        stdout);
}

static void greet(const kb_watch *watch) {
    kb_lang lang = watch->style.lang;
    printf(kb_tr(lang, "You are player %d; the others are numbered in the order of play.\n"),
           watch->follower.seat + 1);
    print_help(watch);
    if (!watch->follower.now.started)
        fputs(kb_tr(lang, "If the game is under way, type midway.\n"), stdout);
    printf(kb_tr(lang, "This game is kept in %s.\n"), kb_text_string(&watch->file.path));
    putchar('\n');
}

static bool write_advice(kb_watch *watch, const kb_record *position, kb_text *out,
                         kb_error *error) {
    kb_view view;
    kb_hint hint;
    kb_ask ask = {.seed = watch->seed, .stop = watch->stop};
    bool ok = kb_view_of(&view, position, watch->follower.seat, error) &&
              kb_hint_ask(watch->bot, &view, &ask, &hint, error);
    if (ok) {
        kb_hint_write(&hint, &view, &watch->style, out);
        position->setup.game->notation->write_move(&view.seen.state, hint.move, &(kb_style){0},
                                                   &watch->advised);
    }
    kb_view_free(&view);
    return ok;
}

typedef enum { TABLE, TABLE_AND_ADVICE, CARDS } sight;

// Stand-ins for the person's own cards must never pass for his hand.
static bool show(kb_watch *watch, sight what, kb_error *error) {
    const kb_follower *follower = &watch->follower;
    if (!follower->now.started ||
        !kb_record_check_hand(&follower->now.record, follower->seat, error))
        return kb_refuse(error, "first answer the question");
    kb_record position;
    kb_follow_viewer named;
    kb_ask ask = {.seed = watch->seed, .stop = watch->stop};
    kb_text text = {0};
    kb_follow_name_seats(follower, &watch->style, &named);
    kb_text_add(&text, "\n");
    bool ok =
        kb_follow_position(follower, &position, error) &&
        (what == CARDS ? kb_show_cards(watch->bot, &position, &named.viewer, &ask, &text, error)
                       : kb_show_table(&position, &named.viewer, &text, error));
    kb_text_add(&text, "\n");
    ok = ok && (what != TABLE_AND_ADVICE || write_advice(watch, &position, &text, error));
    kb_record_free(&position);
    return print(&text, ok);
}

static void print_result(const kb_watch *watch) {
    const kb_record *record = &watch->follower.now.record;
    kb_lang lang = watch->style.lang;
    kb_result result;
    if (!kb_record_result(record, &result, &(kb_error){0}) ||
        kb_thrown_in(&result, record->setup.options.seats))
        return;
    float score = result.score[watch->follower.seat];
    puts(kb_tr(lang, score == 1   ? KB_TR("You win!")
                     : score == 0 ? KB_TR("You lose.")
                                  : KB_TR("A draw.")));
}

// After the game has changed. Whatever fails here is reported, and the game goes on.
static void catch_up(kb_watch *watch, bool show_table) {
    const kb_follower *follower = &watch->follower;
    kb_error error = {.lang = watch->style.lang};
    kb_text_clear(&watch->advised);
    if (!follower->now.started)
        return;
    if (!kb_watch_keep(watch, &error))
        fprintf(stderr, "kibitz: %s\n", error.message);
    if (kb_follow_wants_advice(follower)) {
        if (!show(watch, TABLE_AND_ADVICE, &error))
            puts(error.message);
    } else if (kb_record_turn(&follower->now.record) == KB_NOBODY) {
        print_result(watch);
    } else if (show_table) {
        show(watch, TABLE, &error);
    }
}

static bool hear(kb_watch *watch, const char *line, kb_error *error) {
    bool started = watch->follower.now.started;
    kb_text story = {0};
    if (!kb_follow_hear(&watch->follower, line, error))
        return false;
    print(&story, kb_follow_story(&watch->follower, &watch->style, &story, error));
    catch_up(watch, !started);
    return true;
}

static bool undo(kb_watch *watch, kb_error *error) {
    if (!kb_follow_hear(&watch->follower, "undo", error))
        return false;
    puts(kb_tr(watch->style.lang, "Taken back."));
    catch_up(watch, true);
    return true;
}

static bool is_word(const char *line, const char *spellings) {
    const char *rest = kb_prompt_match(line, spellings);
    return rest && !*rest;
}

// A `?` asks for help, but it is also a kitty or a secret move that the person did not see.
static bool is_answer(const kb_watch *watch, const char *line) {
    const kb_follower *follower = &watch->follower;
    const kb_hidden *hidden = follower->setup.game->hidden;
    return is_word(line, "?") &&
           (follower->now.record.setup.deal.missed || (hidden && hidden->secret));
}

static bool obey(kb_watch *watch, const char *line, kb_error *error) {
    if (is_word(line, KB_UNDO))
        return undo(watch, error);
    if (is_word(line, KB_TR("cards")))
        return show(watch, CARDS, error);
    if (is_word(line, KB_TR("table")))
        return show(watch, TABLE, error);
    if (is_word(line, KB_TR("midway")) && !watch->follower.now.started)
        return hear(watch, "midway", error);
    if (!*line || is_word(line, ".|。"))
        return hear(watch, kb_text_string(&watch->advised), error);
    if (is_word(line, KB_TR("help|?")) && !is_answer(watch, line))
        print_help(watch);
    else if (is_word(line, KB_QUIT))
        watch->leaving = true;
    else
        return hear(watch, line, error);
    return true;
}

bool kb_watch_run(kb_watch *watch, kb_error *error) {
    kb_lang lang = watch->style.lang;
    greet(watch);
    catch_up(watch, true);
    while (!watch->leaving) {
        kb_follow_question asked = kb_follow_ask(&watch->follower);
        char question[sizeof asked.text + 1];
        snprintf(question, sizeof question, "%s ",
                 asked.key ? asked.text
                           : kb_tr(lang, "The game is over: undo, or Enter to leave?"));
        const char *line = kb_prompt_read(watch->prompt, question, (const char *[]){NULL});
        watch->leaving = !line || (!asked.key && (!*line || is_word(line, ".|。")));
        if (!watch->leaving && !obey(watch, line, error))
            puts(error->message);
    }
    // Once more, so that the exit status tells whether the file holds the game.
    if (!kb_watch_keep(watch, error))
        return false;
    if (watch->follower.now.started)
        printf(kb_tr(lang, "Saved in %s.\n"), kb_text_string(&watch->file.path));
    return true;
}
