// The terminal table's dialogue: tell what happened, draw, ask, and so on to the rematch.
#include "cli/play/play.h"

#include "interface/display.h"

#define OFFERED_COLUMNS 64 // legal moves that fit in so many are listed unasked

static bool print(kb_text *text, bool complete) {
    fputs(kb_text_string(text), stdout);
    fflush(stdout); // a bot may think next
    kb_text_free(text);
    return complete;
}

static void greet(const kb_sitting *sitting) {
    kb_text text = {0}, words = {0};
    kb_sitting_words(sitting, &words);
    kb_text_add(&text, "%s%s",
                kb_tr(sitting->lang, sitting->table.record.setup.game->display->help),
                kb_tr(sitting->lang, "You can also type: "));
    kb_write_list(kb_text_string(&words), &text);
    kb_text_add(&text, "\n\n");
    kb_text_free(&words);
    print(&text, true);
}

// After any move. A file that fails now is reported, but the game in memory is worth more.
static bool catch_up(kb_sitting *sitting, kb_error *error) {
    if (!kb_sitting_keep(sitting, error))
        fprintf(stderr, "kibitz: %s\n", error->message);
    const kb_record *record = &sitting->table.record;
    kb_text story = {0};
    bool told = kb_show_story(record, sitting->told, &sitting->viewer, &story, error);
    sitting->told = record->count;
    sitting->drawn = false;
    return print(&story, told);
}

static void write_result(const kb_sitting *sitting, const kb_result *result, kb_text *out) {
    const kb_setup *setup = &sitting->table.record.setup;
    float score = result->score[sitting->viewer.seat];
    if (sitting->puzzle) {
        kb_text_add(out, "%s\n",
                    score == 1 ? kb_tr(sitting->lang, "Solved!")
                               : kb_tr(sitting->lang, "Not solved: there was a way to win."));
        return;
    }
    kb_text_add(out, "%s\n",
                score == 1   ? kb_tr(sitting->lang, "You win!")
                : score == 0 ? kb_tr(sitting->lang, "You lose.")
                             : kb_tr(sitting->lang, "A draw."));
    if (setup->game->rules->has_stakes)
        kb_text_add(out, kb_tr(sitting->lang, "Your points: %+.0f\n"),
                    result->points[sitting->viewer.seat]);
    double totals[KB_MAX_SEATS];
    kb_text_add(out, kb_tr(sitting->lang, "Score after game %d — "),
                kb_table_totals(&sitting->table, totals));
    for (int seat = 0; seat < setup->options.seats; seat++)
        kb_text_add(out, "%s%s: %.10g", seat ? ", " : "", sitting->viewer.names[seat],
                    totals[seat]);
    kb_text_add(out, "\n");
}

static void offer_moves(const kb_sitting *sitting, kb_text *out) {
    kb_text moves = {0}, list = {0};
    int count = kb_show_moves(&sitting->table.record, &sitting->viewer.style, &moves);
    kb_write_list(kb_text_string(&moves), &list);
    if (kb_columns(kb_text_string(&list), list.length) <= OFFERED_COLUMNS)
        kb_text_add(out,
                    count == 1 ? kb_tr(sitting->lang, "Your only move (Enter plays it): %s\n")
                               : kb_tr(sitting->lang, "Legal moves: %s\n"),
                    kb_text_string(&list));
    kb_text_free(&moves);
    kb_text_free(&list);
}

// Once the game is over, everyone lays down the cards that are left.
static bool write_open_table(const kb_sitting *sitting, kb_text *out, kb_error *error) {
    const kb_record *record = &sitting->table.record;
    const kb_viewer *viewer = &sitting->viewer;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    start.options.open = true;
    kb_replay(record, &start, &rng, &state);
    start.game->display->draw(&state, viewer->seat, viewer->names, &viewer->style, out);
    return !out->failed || kb_no_memory(error);
}

static bool draw(kb_sitting *sitting, kb_error *error) {
    kb_text text = {0};
    kb_result result;
    kb_text_add(&text, "\n");
    bool over = kb_table_result(&sitting->table, &result);
    sitting->drawn = over ? write_open_table(sitting, &text, error)
                          : kb_show_table(&sitting->table.record, &sitting->viewer, &text, error);
    kb_text_add(&text, "\n");
    if (over)
        write_result(sitting, &result, &text);
    else
        offer_moves(sitting, &text);
    return print(&text, sitting->drawn);
}

// A line that is none of the prompt's words, or NULL if it has been dealt with.
static const char *ask(kb_sitting *sitting, const char *question) {
    const kb_record *record = &sitting->table.record;
    kb_text shown = {0}, words = {0}, plain = {0};
    kb_show_moves(record, &(kb_style){.screen = true, .lang = sitting->lang}, &shown);
    kb_sitting_words(sitting, &words);
    kb_show_moves(record, &(kb_style){0}, &plain);
    const char *line =
        kb_prompt_read(sitting->prompt, question,
                       (const char *[]){kb_text_string(&shown), kb_text_string(&words),
                                        kb_text_string(&plain), NULL});
    kb_text_free(&shown);
    kb_text_free(&words);
    kb_text_free(&plain);
    sitting->leaving = !line;
    return line && !kb_sitting_obey(sitting, line) ? line : NULL;
}

static bool ask_move(kb_sitting *sitting, kb_error *error) {
    const kb_record *record = &sitting->table.record;
    const char *line = ask(sitting, kb_tr(sitting->lang, "Your move> "));
    kb_move moves[KB_MAX_MOVES];
    if (!line || (!*line && record->setup.game->rules->moves(&record->state, moves) > 1))
        return true;
    // A message cannot carry colours.
    const kb_style style = {.screen = true, .lang = sitting->lang};
    if ((!*line || kb_record_read_move(record, line, &style, &moves[0], error)) &&
        kb_table_play(&sitting->table, moves[0], &style, error))
        return (!sitting->tutor || kb_sitting_tutor(sitting, error)) && catch_up(sitting, error);
    puts(error->message);
    return true;
}

static bool restart(kb_sitting *sitting, kb_error *error) {
    if (!kb_table_restart(&sitting->table, error))
        return false;
    sitting->told = sitting->table.record.count;
    sitting->summed_up = false;
    return catch_up(sitting, error);
}

static bool ask_rematch(kb_sitting *sitting, kb_error *error) {
    const char *line = ask(sitting, sitting->table.repeats
                                        ? kb_tr(sitting->lang, "Try this position again? (yes/no) ")
                                        : kb_tr(sitting->lang, "Play again? (yes/no) "));
    if (line && kb_prompt_match(line, KB_NO))
        sitting->leaving = true;
    if (!line || (*line && !kb_prompt_match(line, KB_YES)))
        return true;
    putchar('\n');
    kb_sitting_next_file(sitting);
    return restart(sitting, error);
}

static bool step(kb_sitting *sitting, kb_error *error) {
    kb_table *table = &sitting->table;
    if (kb_table_can_advance(table))
        return kb_table_advance(table, sitting->stop, error) && catch_up(sitting, error);
    bool over = kb_record_turn(&table->record) == KB_NOBODY;
    if (over && !kb_table_result(table, &(kb_result){0})) {
        printf("%s\n\n", kb_tr(sitting->lang, "The cards are dealt again."));
        return restart(sitting, error);
    }
    if (!sitting->drawn && !draw(sitting, error))
        return false;
    if (over && !sitting->summed_up && !kb_sitting_sum_up(sitting, error))
        return false;
    sitting->summed_up = over;
    return over ? ask_rematch(sitting, error) : ask_move(sitting, error);
}

bool kb_sitting_run(kb_sitting *sitting, kb_error *error) {
    greet(sitting);
    bool ok = catch_up(sitting, error);
    while (ok && !sitting->leaving && !*sitting->stop)
        ok = step(sitting, error);
    if (!ok || !sitting->kept)
        return ok;
    // Once more, so that the exit status tells whether the file holds the game.
    if (!kb_sitting_keep(sitting, error))
        return false;
    printf(kb_tr(sitting->lang, "Saved in %s.\n"), kb_text_string(&sitting->kept_file.path));
    return true;
}
