// `kibitz review`
#include "cli/commands/request.h"

#include "cli/print_review.h"
#include "cli/prompt.h"
#include "cli/record_comments.h"
#include "follow/review_parts.h"
#include <stdlib.h>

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

static bool print_text(const kb_cli *cli, const char *text, const kb_record *record,
                       kb_review_ask ask, kb_error *error) {
    kb_host host = kb_cli_host();
    printer p = {.style = kb_prompt_style(cli->lang)};
    ask.host = &host;
    ask.seed = cli->seed;
    ask.stop = kb_cli_catch_stop();
    return kb_review_parts(text, record, &ask, print_part, &p, error);
}

// The record is handed on as text, since standard input can be read only once.
static bool print_json(kb_cli cli, const char *text, kb_review_ask ask, kb_error *error) {
    cli.text = text;
    cli.arg_count = 0;
    json_t *fields = json_pack("{si si}", "seat", ask.seat + 1, "ms", ask.ms);
    return kb_cli_show(&cli, kb_cli_request(&cli, fields, &(kb_responder){0}, error), NULL, error);
}

static bool run(kb_cli *cli, kb_error *error) {
    int typed = 0;
    kb_review_ask ask = {.ms = KB_REVIEW_MS};
    const kb_flag flags[] = {
        {"seat", KB_FLAG_INT, &typed, 1, KB_MAX_SEATS, NULL},
        {"ms", KB_FLAG_INT, &ask.ms, 1, KB_MAX_REVIEW_MS, NULL},
        {0},
    };
    char *text = kb_cli_parse(cli, flags, 1, error) ? kb_cli_record(cli, error) : NULL;
    kb_record record = {0};
    bool ok = text && kb_record_read(&record, text, error) &&
              find_seat(cli, text, &record, typed, &ask.seat, error) &&
              (cli->json ? print_json(*cli, text, ask, error)
                         : print_text(cli, text, &record, ask, error));
    kb_record_free(&record);
    free(text);
    return ok;
}

const kb_command kb_review_command = {
    .name = "review",
    .summary = "judge a seat's moves in a game",
    .help = "Usage: kibitz review RECORD --seat N [FLAGS]\n\n"
            "Judges each choice from what the seat could see at the time, and marks it by the win\n"
            "chance lost: inaccuracy from 5%, mistake from 10%, blunder from 15%. The record need\n"
            "show only that seat's hand. Ctrl-C prints what is judged so far.\n" KB_RECORD_HELP
            "  --seat N      whose moves (default: the seat that saved the game, or whose hand\n"
            "                alone is shown)\n"
            "  --seed N      repeats a review exactly, unless the time runs out\n"
            "  --ms N        give up after N milliseconds (default: 8000)\n"
            "  --json        print one JSON object\n"
            "  --lang L      en, ru or zh\n\n"
            "Examples:\n"
            "  kibitz review -e 'game: tictactoe; moves: 4, 1, 0, 8, 6' --seat 2\n"
            "  kibitz review -e 'game: durak; hand1: 6S 7S 9D JC KH AH; hand2: ?6; deck: ?23 QH;"
            " turn: 1; moves: AH, take, done'\n",
    .takes = KB_TAKES_RECORD | KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_LANG,
    .run = run,
};
