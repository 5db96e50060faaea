#include "cli/play/loop.h"

#include "cli/play/coach.h"
#include "cli/play/commands.h"
#include "cli/play/files.h"
#include "cli/play/puzzle_attempt.h"
#include "interface/display.h"
#include "record/legal.h"
#include <stdlib.h>

#define OFFERED_COLUMNS 64 // legal moves that fit in so many are listed with the table

static bool print(kb_text *text, bool complete) {
    kb_cli_print_text(text);
    fflush(stdout); // a bot may think next
    return complete;
}

static void greet(const kb_play_session *session) {
    kb_text text = {0}, commands = {0};
    kb_play_list_commands(session, &commands);
    kb_text_add(&text, "%s%s",
                kb_tr(session->lang, session->table.record.setup.game->display->help),
                kb_tr(session->lang, "You can also type: "));
    kb_write_list(kb_text_string(&commands), session->lang, &text);
    kb_text_add(&text, "\n\n");
    kb_text_free(&commands);
    print(&text, true);
}

// Saves the game and prints the new moves. If the save fails, that is reported and play goes on.
static bool after_move(kb_play_session *session, kb_error *error) {
    if (!kb_play_autosave(session, error))
        fprintf(stderr, "kibitz: %s\n", error->message);
    const kb_record *record = &session->table.record;
    kb_text story = {0};
    bool ok = kb_show_story(record, session->printed_moves, &session->viewer, &story, error);
    session->printed_moves = record->count;
    session->drawn = false;
    return print(&story, ok) && (!session->puzzle || kb_attempt_judge(session, error));
}

static void write_result(const kb_play_session *session, const kb_result *result, kb_text *out) {
    const kb_setup *setup = &session->table.record.setup;
    float score = result->score[session->viewer.seat];
    kb_text_add(out, "%s\n",
                score == 1   ? kb_tr(session->lang, "You win!")
                : score == 0 ? kb_tr(session->lang, "You lose.")
                             : kb_tr(session->lang, "A draw."));
    if (setup->game->rules->has_stakes)
        kb_text_add(out, kb_tr(session->lang, "Your points: %+.0f\n"),
                    result->points[session->viewer.seat]);
    double totals[KB_MAX_SEATS];
    kb_text_add(out, kb_tr(session->lang, "Score after game %d — "),
                kb_table_totals(&session->table, totals));
    for (int seat = 0; seat < setup->options.seats; seat++)
        kb_text_add(out, "%s%s%s%.10g", seat ? kb_tr(session->lang, ", ") : "",
                    session->viewer.names[seat], kb_tr(session->lang, ": "), totals[seat]);
    kb_text_add(out, "\n");
}

static bool is_own_turn(const kb_play_session *session) {
    return kb_record_turn(&session->table.record) == session->viewer.seat;
}

static void offer_moves(const kb_play_session *session, kb_text *out) {
    kb_text moves = {0}, list = {0};
    int count =
        kb_show_moves(&session->table.record, session->viewer.seat, &session->viewer.style, &moves);
    kb_write_list(kb_text_string(&moves), session->lang, &list);
    if (kb_columns(kb_text_string(&list), list.length) <= OFFERED_COLUMNS)
        kb_text_add(out,
                    count == 1 && is_own_turn(session)
                        ? kb_tr(session->lang, "Your only move (Enter plays it): %s\n")
                        : kb_tr(session->lang, "Legal moves: %s\n"),
                    kb_text_string(&list));
    kb_text_free(&moves);
    kb_text_free(&list);
}

// Once the game is over, everyone lays down the cards that are left.
static bool write_open_table(const kb_play_session *session, kb_text *out, kb_error *error) {
    const kb_record *record = &session->table.record;
    const kb_viewer *viewer = &session->viewer;
    kb_setup start = kb_record_start(record);
    kb_rng rng = kb_rng_from(0);
    kb_state state = {0};
    start.options.open = true;
    kb_replay(record, &start, &rng, &state);
    start.game->display->draw(&state, viewer->seat, viewer->names, &viewer->style, out);
    return !out->failed || kb_no_memory(error);
}

static bool draw(kb_play_session *session, kb_error *error) {
    kb_text text = {0};
    kb_result result;
    kb_text_add(&text, "\n");
    bool over = kb_table_result(&session->table, &result);
    session->drawn = over ? write_open_table(session, &text, error)
                          : kb_show_table(&session->table.record, &session->viewer, &text, error);
    kb_text_add(&text, "\n");
    if (over && !session->puzzle)
        write_result(session, &result, &text);
    if (!over)
        offer_moves(session, &text);
    return print(&text, session->drawn);
}

// In a puzzle, help costs a clean solve.
static bool run_command(kb_play_session *session, const char *line) {
    int count = session->table.record.count;
    if (!kb_play_run_command(session, line))
        return false;
    bool undone = session->table.record.count < count;
    if (session->puzzle &&
        (undone || kb_prompt_match(line, KB_TR("hint")) || kb_prompt_match(line, KB_TR("review"))))
        kb_attempt_note_help(session);
    if (session->puzzle && undone)
        kb_attempt_judge(session, &(kb_error){0}); // without it the bot defends
    return true;
}

// A line that is not a command; NULL after a command, or at the end of the input.
static const char *ask(kb_play_session *session, const char *question) {
    const kb_record *record = &session->table.record;
    kb_text shown = {0}, commands = {0}, plain = {0};
    kb_show_moves(record, session->viewer.seat, &(kb_style){.screen = true, .lang = session->lang},
                  &shown);
    kb_play_list_commands(session, &commands);
    kb_show_moves(record, session->viewer.seat, &(kb_style){0}, &plain);
    const char *line =
        kb_prompt_read(session->prompt, question,
                       (const char *[]){kb_text_string(&shown), kb_text_string(&commands),
                                        kb_text_string(&plain), NULL});
    kb_text_free(&shown);
    kb_text_free(&commands);
    kb_text_free(&plain);
    session->quitting = !line;
    return line && !run_command(session, line) ? line : NULL;
}

static void offer_reading(const kb_play_session *session, int number, kb_move move, kb_text *out) {
    const kb_record *record = &session->table.record;
    const kb_game *game = record->setup.game;
    kb_move_facts facts = {.target = KB_UNSEEN};
    game->display->explain(&record->state, move, &facts);
    kb_text_add(out, "  %d. ", number);
    game->notation->write_move(&record->state, move,
                               &(kb_style){.screen = true, .lang = session->lang}, out);
    kb_text_add(out, "  (%s)\n", kb_tr(session->lang, facts.kind));
}

// False if the player takes none of them.
static bool choose_reading(kb_play_session *session, const kb_move *readings, int count,
                           kb_move *move) {
    kb_text text = {0};
    for (int i = 0; i < count; i++)
        offer_reading(session, i + 1, readings[i], &text);
    print(&text, true);
    for (;;) {
        const char *question = kb_tr(session->lang, "Which number (Enter to go back)? ");
        const char *line = kb_prompt_read(session->prompt, question, (const char *[]){NULL});
        session->quitting = !line;
        if (!line || !*line)
            return false;
        char *folded = kb_fold(line, &(kb_error){0});
        uint64_t number = 0;
        bool read = folded && kb_read_number(kb_trim_stop(kb_trim(folded)), &number);
        free(folded);
        if (read && number >= 1 && number <= (uint64_t)count) {
            *move = readings[number - 1];
            return true;
        }
    }
}

// An empty line makes the only move.
static bool play_line(kb_play_session *session, const char *line, kb_error *error) {
    kb_table *table = &session->table;
    kb_move moves[KB_MAX_MOVES];
    if (!*line && table->record.setup.game->rules->moves(&table->record.state, moves) > 1)
        return true;
    int readings = *line ? kb_record_readings(&table->record, line, moves) : 0;
    bool typed = *line && readings < 2;
    if (readings > 1 && !choose_reading(session, moves, readings, &moves[0]))
        return true;
    // A message cannot carry colours.
    const kb_style style = {.screen = true, .lang = session->lang};
    if (typed ? kb_table_play_typed(table, session->viewer.seat, line, &style, error)
              : kb_table_play(table, moves[0], &style, error))
        return (!session->tutor || kb_play_tutor(session, error)) && after_move(session, error);
    puts(error->message);
    return true;
}

static bool ask_move(kb_play_session *session, kb_error *error) {
    const char *line = ask(session, kb_tr(session->lang, "Your move> "));
    return !line || play_line(session, line, error);
}

static bool ask_out_of_turn(kb_play_session *session, kb_error *error) {
    const char *line = ask(session, kb_tr(session->lang, "Throw in now, or Enter to wait> "));
    if (line && *line && !kb_prompt_match(line, KB_TR("wait")))
        return play_line(session, line, error);
    if (line)
        kb_table_wait(&session->table, session->viewer.seat);
    return true;
}

static bool restart(kb_play_session *session, kb_error *error) {
    if (!kb_table_restart(&session->table, error))
        return false;
    session->printed_moves = session->table.record.count;
    session->reviewed = false;
    return after_move(session, error);
}

static bool ask_next_puzzle(kb_play_session *session, kb_error *error) {
    const char *line = ask(session, kb_tr(session->lang, "Next puzzle? (yes/no) "));
    if (line && kb_prompt_match(line, KB_NO))
        session->quitting = true;
    if (!line || (*line && !kb_prompt_match(line, KB_YES)))
        return true;
    putchar('\n');
    kb_play_next_file(session);
    if (!kb_attempt_next(session, error))
        return false;
    session->printed_moves = session->table.record.count;
    session->reviewed = false;
    return after_move(session, error);
}

static bool ask_rematch(kb_play_session *session, kb_error *error) {
    if (session->puzzle && session->puzzle->explained)
        return ask_next_puzzle(session, error);
    const char *line = ask(session, session->table.repeats
                                        ? kb_tr(session->lang, "Try this position again? (yes/no) ")
                                        : kb_tr(session->lang, "Play again? (yes/no) "));
    if (line && kb_prompt_match(line, KB_NO) && session->puzzle)
        kb_attempt_explain(session);
    else if (line && kb_prompt_match(line, KB_NO))
        session->quitting = true;
    if (!line || (*line && !kb_prompt_match(line, KB_YES)))
        return true;
    putchar('\n');
    kb_play_next_file(session);
    return restart(session, error);
}

static bool step(kb_play_session *session, kb_error *error) {
    kb_table *table = &session->table;
    kb_move defence;
    if (session->puzzle && kb_attempt_defence(session, &defence))
        return kb_table_play(table, defence, &(kb_style){0}, error) && after_move(session, error);
    if (kb_table_can_advance(table))
        return kb_table_advance(table, session->stop, error) && after_move(session, error);
    bool over = kb_record_turn(&table->record) == KB_NOBODY;
    if (over && !kb_table_result(table, &(kb_result){0})) {
        printf("%s\n\n", kb_tr(session->lang, "The cards are dealt again."));
        return restart(session, error);
    }
    if (!session->drawn && !draw(session, error))
        return false;
    if (over && !session->reviewed && session->puzzle)
        kb_attempt_finish(session);
    else if (over && !session->reviewed && !kb_play_brief_review(session, error))
        return false;
    session->reviewed = over;
    if (over)
        return ask_rematch(session, error);
    return is_own_turn(session) ? ask_move(session, error) : ask_out_of_turn(session, error);
}

bool kb_play_loop(kb_play_session *session, kb_error *error) {
    if (session->puzzle)
        kb_attempt_begin(session);
    greet(session);
    bool ok = after_move(session, error);
    while (ok && !session->quitting && !*session->stop)
        ok = step(session, error);
    if (!ok || !session->autosave_path)
        return ok;
    // Once more, so that the exit status tells whether the file holds the game.
    if (!kb_play_autosave(session, error))
        return false;
    printf(kb_tr(session->lang, "Saved in %s.\n"), kb_text_string(&session->autosave_file.path));
    return true;
}
