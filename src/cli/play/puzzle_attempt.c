#include "cli/play/puzzle_attempt.h"

#include "cli/play/puzzle_progress.h"
#include <math.h>

#define SEEN_BEFORE KB_TR("You have seen this puzzle before, so it is not rated.")

bool kb_attempt_deal(kb_attempt *attempt, kb_error *error) {
    kb_puzzle_progress progress;
    if (attempt->follows_rating) {
        kb_puzzles_read(attempt->setup.game, &progress, &(kb_error){0}); // `begin` tells of faults
        attempt->wish.rating =
            kb_max(kb_min((int)lround(progress.rating.points), KB_MAX_PUZZLE_RATING), 1);
    }
    kb_attempt_free(attempt);
    return kb_puzzle_deal(&attempt->puzzle, &attempt->setup, &attempt->wish, error);
}

void kb_attempt_free(kb_attempt *attempt) {
    kb_record_free(&attempt->puzzle.record);
    kb_text_free(&attempt->judgement.fault);
    *attempt = (kb_attempt){
        .setup = attempt->setup, .wish = attempt->wish, .follows_rating = attempt->follows_rating};
}

static void print_unrated(const kb_error *error) {
    printf(kb_tr(error->lang, "This puzzle is not rated: %s\n"), error->message);
}

void kb_attempt_begin(kb_play_session *session) {
    kb_attempt *attempt = session->puzzle;
    kb_error error = {.lang = session->lang};
    kb_puzzle_progress progress;
    printf(kb_tr(session->lang, "Puzzle %llu: find the only move that wins, and go on to win.\n"),
           (unsigned long long)attempt->wish.seed);
    bool kept = kb_puzzles_read(attempt->setup.game, &progress, &error) &&
                kb_puzzles_see(&attempt->puzzle, &attempt->seen, &error);
    attempt->rated = kept && !attempt->seen;
    printf(kb_tr(session->lang, "Its rating is %d. Yours is %.0f, and your streak is %d.\n"),
           attempt->puzzle.rating, progress.rating.points, progress.streak);
    if (attempt->follows_rating)
        printf(kb_tr(session->lang, "To get it again, add: --seed %llu --rating %d\n"),
               (unsigned long long)attempt->wish.seed, attempt->wish.rating);
    if (!kept)
        print_unrated(&error);
    else if (attempt->seen)
        puts(kb_tr(session->lang, SEEN_BEFORE));
    putchar('\n');
}

static void count(kb_play_session *session, bool solved) {
    kb_attempt *attempt = session->puzzle;
    kb_error error = {.lang = session->lang};
    kb_puzzle_progress before, after;
    if (!attempt->rated)
        return;
    attempt->rated = false;
    if (kb_puzzles_count(&attempt->puzzle, solved, &before, &after, &error))
        printf(kb_tr(session->lang, "Your rating: %.0f (%+.0f). Streak: %d; best: %d.\n"),
               after.rating.points, round(after.rating.points) - round(before.rating.points),
               after.streak, after.best);
    else
        print_unrated(&error);
}

void kb_attempt_note_help(kb_play_session *session) {
    if (kb_record_turn(&session->table.record) == KB_NOBODY)
        return;
    session->puzzle->helped = true;
    count(session, false);
}

bool kb_attempt_judge(kb_play_session *session, kb_error *error) {
    kb_attempt *attempt = session->puzzle;
    bool had_slipped = attempt->judgement.status == KB_SLIPPED;
    kb_text_free(&attempt->judgement.fault);
    if (!kb_puzzle_judge(&attempt->judgement, &attempt->puzzle, &session->table.record,
                         &session->viewer.style, error))
        return false;
    if (had_slipped || attempt->judgement.status != KB_SLIPPED)
        return true;
    printf(kb_tr(session->lang, "That lets the win slip. %s\n"),
           kb_text_string(&attempt->judgement.fault));
    attempt->helped = true;
    count(session, false);
    puts(kb_tr(session->lang, "Type undo to try another move, or play on to see it."));
    return true;
}

bool kb_attempt_defence(const kb_play_session *session, kb_move *move) {
    const kb_judgement *judgement = &session->puzzle->judgement;
    int turn = kb_record_turn(&session->table.record);
    *move = judgement->line[0];
    return judgement->length && turn != session->viewer.seat &&
           turn == kb_table_next(&session->table);
}

static void print_reason(kb_play_session *session) {
    const kb_puzzle *puzzle = &session->puzzle->puzzle;
    kb_text text = {0};
    kb_puzzle_write_reason(puzzle, &session->viewer.style, &text);
    const char *gap = kb_tr(session->lang, "\nThemes: ");
    for (uint64_t themes = puzzle->themes; themes; gap = " · ") {
        const kb_theme *theme = kb_theme_at(puzzle->record.setup.game, kb_pop_lowest(&themes));
        kb_text_add(&text, "%s%s", gap, kb_tr(session->lang, theme->label));
    }
    kb_text_add(&text, "\n");
    kb_cli_print_text(&text);
    session->puzzle->explained = true;
}

void kb_attempt_finish(kb_play_session *session) {
    const kb_attempt *attempt = session->puzzle;
    if (attempt->judgement.status != KB_SOLVED) {
        puts(kb_tr(session->lang, "Not solved: there was a way to win."));
        return;
    }
    puts(kb_tr(session->lang, attempt->helped ? KB_TR("Solved, with help") : KB_TR("Solved!")));
    if (attempt->seen)
        puts(kb_tr(session->lang, SEEN_BEFORE));
    print_reason(session);
    count(session, true);
}

void kb_attempt_explain(kb_play_session *session) {
    const kb_puzzle *puzzle = &session->puzzle->puzzle;
    kb_text text = {0};
    kb_text_add(&text, "%s", kb_tr(session->lang, "The solution starts with: "));
    puzzle->record.setup.game->notation->write_move(&puzzle->record.state, puzzle->line[0],
                                                    &session->viewer.style, &text);
    kb_text_add(&text, "\n");
    kb_cli_print_text(&text);
    print_reason(session);
}

bool kb_attempt_next(kb_play_session *session, kb_error *error) {
    kb_attempt *attempt = session->puzzle;
    kb_viewer *viewer = &session->viewer;
    kb_bot *bot = session->table.bots[!viewer->seat];
    const char *own = viewer->names[viewer->seat], *other = viewer->names[!viewer->seat];
    attempt->wish.seed = kb_seed_child(attempt->wish.seed, 0) % KB_PUZZLE_SEEDS;
    if (!kb_attempt_deal(attempt, error))
        return false;
    kb_table_free(&session->table);
    if (!kb_table_open_from(&session->table, &attempt->puzzle.record, attempt->wish.seed, error))
        return false;
    viewer->seat = kb_record_turn(&attempt->puzzle.record);
    viewer->names[viewer->seat] = own;
    viewer->names[!viewer->seat] = other;
    kb_table_seat(&session->table, !viewer->seat, bot);
    kb_attempt_begin(session);
    return true;
}
