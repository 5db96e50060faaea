// `kibitz review`
#include "base/decimal.h"
#include "cli/commands/request.h"

#include "cli/print_review.h"
#include "cli/prompt.h"
#include "cli/record_comments.h"
#include "coach/review_summary.h"
#include "follow/review_parts.h"
#include "requests/review_summary.h"
#include <stdlib.h>

#define MOST_GAMES 1000

// `typed` counts from 1, and is 0 if the flag is left out.
static bool find_seat(const kb_cli *cli, const char *text, const kb_record *record, int typed,
                      int *seat, kb_error *error) {
    int seats = record->setup.options.seats;
    if (typed > seats)
        return kb_refuse(error, "--seat takes a number from 1 to %d in this game", seats);
    *seat = typed ? typed - 1 : kb_seat_from_comment(text);
    if (*seat == KB_NOBODY || *seat >= seats)
        *seat = kb_shown_seat(record);
    return *seat != KB_NOBODY || kb_cli_missing(cli, "--seat N", error);
}

typedef struct {
    char *text;
    kb_record record;
    int seat;
} saved_game;

// The one after -e, or in the first of the arguments. Free it whether or not this succeeds.
static bool read_game(const kb_cli *cli, int typed, saved_game *game, kb_error *error) {
    game->text = kb_cli_record(cli, error);
    return game->text && kb_record_read(&game->record, game->text, error) &&
           find_seat(cli, game->text, &game->record, typed, &game->seat, error);
}

typedef struct {
    kb_style style;
    int parts; // printed so far
} printer;

static bool print_part(void *context, const kb_record *part, const kb_review *review,
                       kb_error *error) {
    printer *p = context;
    if (p->parts++)
        printf("\n%s\n\n", kb_tr(p->style.lang, "Here the record starts again from the table."));
    return kb_print_review(review, part->setup.game, &p->style, false, error);
}

// The record is handed on as text, since standard input can be read only once.
static bool print_json(kb_cli cli, const char *text, kb_review_ask ask, kb_error *error) {
    cli.text = text;
    cli.arg_count = 0;
    json_t *fields = json_pack("{si si}", "seat", ask.seat + 1, "ms", ask.ms);
    return kb_cli_show(&cli, kb_cli_request(&cli, fields, &(kb_responder){0}, error), NULL, error);
}

static bool review_one(const kb_cli *cli, int typed, saved_game *game, kb_review_ask ask,
                       kb_error *error) {
    printer p = {.style = kb_prompt_style(cli->lang)};
    if (!read_game(cli, typed, game, error))
        return false;
    ask.seat = game->seat;
    ask.stop = kb_cli_catch_stop();
    return cli->json ? print_json(*cli, game->text, ask, error)
                     : kb_review_parts(game->text, &game->record, &ask, print_part, &p, error);
}

// An earlier part does not reach the end of its game, so luck is counted once.
static bool add_part(void *context, const kb_record *part, const kb_review *review,
                     kb_error *error) {
    (void)part, (void)error;
    kb_review_add(context, review);
    return true;
}

static void print_row(const char *file, const saved_game *game, const kb_review *review,
                      kb_lang lang) {
    if (review->count)
        printf(kb_tr(lang, "Accuracy %3.0f%%, marked moves: %d"), 100 * review->accuracy,
               review->count - review->marks[KB_NO_MARK]);
    else
        fputs(kb_tr(lang, "No choices"), stdout);
    if (review->has_luck && game->record.setup.game->cards)
        printf(kb_tr(lang, "; deal's luck %s"),
               kb_signed_decimal(review->luck.deal, 2, lang).chars);
    printf(" — %s\n", file);
    fflush(stdout);
}

// Takes `rows` over.
static bool print_totals(const kb_cli *cli, const kb_review *totals, int games, json_t *rows,
                         kb_error *error) {
    json_t *reply =
        json_pack("{so so}", "games", rows, "summary", kb_json_summary(totals, cli->lang));
    kb_text text = {0};
    kb_text_add(&text, "\n");
    kb_text_add(&text, kb_tr(cli->lang, "Games reviewed: %d.\n"), games);
    kb_review_write_totals(totals, true, cli->lang, &text);
    bool ok = cli->json ? kb_cli_print_json(reply, error) : !text.failed || kb_no_memory(error);
    fputs(cli->json ? "" : kb_text_string(&text), stdout);
    kb_text_free(&text);
    json_decref(reply);
    return ok;
}

// All are read first, so that a bad one is refused at once.
static bool read_games(const kb_cli *cli, int typed, saved_game *games, kb_error *error) {
    for (int i = 0; i < cli->arg_count; i++) {
        kb_cli one = *cli;
        one.args += i;
        if (!read_game(&one, typed, &games[i], error))
            return kb_at(error, "%.100s", cli->args[i]);
    }
    return true;
}

static bool review_several(const kb_cli *cli, const saved_game *games, kb_review_ask ask,
                           kb_error *error) {
    kb_review totals = {0};
    json_t *rows = json_array();
    int done = 0;
    bool ok = true;
    for (ask.stop = kb_cli_catch_stop(); ok && done < cli->arg_count && !*ask.stop; done++) {
        const saved_game *game = &games[done];
        kb_review review = {0};
        ask.seat = game->seat;
        ok = kb_review_parts(game->text, &game->record, &ask, add_part, &review, error) ||
             kb_at(error, "%.100s", cli->args[done]);
        kb_review_add(&totals, &review);
        if (ok && !cli->json)
            print_row(cli->args[done], game, &review, cli->lang);
        json_t *row = json_pack("{si so}", "seat", game->seat + 1, "summary",
                                kb_json_summary(&review, cli->lang));
        ok = (json_array_append_new(rows, row) == 0 || kb_no_memory(error)) && ok;
    }
    ok = ok && print_totals(cli, &totals, done, json_incref(rows), error);
    json_decref(rows);
    return ok;
}

static bool run(kb_cli *cli, kb_error *error) {
    int typed = 0;
    kb_review_ask ask = {.ms = KB_REVIEW_MS};
    const kb_flag flags[] = {
        {"seat", KB_FLAG_INT, &typed, 1, KB_MAX_SEATS, NULL},
        {"ms", KB_FLAG_INT, &ask.ms, 1, KB_MAX_REVIEW_MS, NULL},
        {0},
    };
    if (!kb_cli_parse(cli, flags, MOST_GAMES, error))
        return false;
    kb_host host = kb_cli_host();
    ask.host = &host;
    ask.seed = cli->seed;
    int count = kb_max(cli->arg_count, 1);
    saved_game *games = calloc((size_t)count, sizeof *games);
    if (!games)
        return kb_no_memory(error);
    bool ok = count == 1
                  ? review_one(cli, typed, games, ask, error)
                  : read_games(cli, typed, games, error) && review_several(cli, games, ask, error);
    for (int i = 0; i < count; i++) {
        kb_record_free(&games[i].record);
        free(games[i].text);
    }
    free(games);
    return ok;
}

const kb_command kb_review_command = {
    .name = "review",
    .summary = "judge a seat's moves in a game",
    .help = "Usage: kibitz review RECORD... --seat N [FLAGS]\n\n"
            "Judges each choice from what the seat could see at the time, and marks it by the win\n"
            "chance lost: inaccuracy from 5%, mistake from 10%, blunder from 15%. The record need\n"
            "show only that seat's hand. Each mark says what goes wrong, and shows it in a deal.\n"
            "Several files are summed up: accuracy by game, the mistakes that recur, and luck.\n"
            "Ctrl-C prints what is judged so far.\n" KB_RECORD_HELP
            "  --seat N      whose moves (default: the seat that saved the game, or whose hand\n"
            "                alone is shown)\n"
            "  --seed N      repeats a review exactly, unless the time runs out\n"
            "  --ms N        give up on a game after N milliseconds (default: 8000)\n"
            "  --json        print one JSON object\n"
            "  --lang L      en, ru or zh\n\n"
            "Examples:\n"
            "  kibitz review -e 'game: tictactoe; moves: 4, 1, 0, 8, 6' --seat 2\n"
            "  kibitz review -e 'game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH;"
            " turn: 1; moves: AH, take, done'\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
