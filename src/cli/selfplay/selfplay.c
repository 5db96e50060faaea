// `kibitz selfplay`: a bot plays itself, and the games are saved as records or as a log.
#include "base/threads.h"
#include "classic/log.h"
#include "cli/selfplay/log.h"
#include "cli/selfplay/records.h"
#include "games/registry.h"
#include <limits.h>
#include <stdio.h>

static bool report(const kb_cli *cli, const kb_selfplay *run, kb_error *error) {
    if (!cli->json) {
        printf("%d games are in %s.\n", run->played, kb_text_string(&run->written));
        return true;
    }
    json_t *reply = json_pack("{si}", "games", run->played);
    bool ok = kb_cli_print_json(reply, error);
    json_decref(reply);
    return ok;
}

static bool check_flags(const kb_cli *cli, const kb_selfplay *plan, const char *csv,
                        const char *save, kb_error *error) {
    if (cli->arg_count == 0)
        return kb_cli_missing(cli, "a game", error);
    if (!plan->games)
        return kb_cli_missing(cli, "--games N", error);
    if (!csv && !save)
        return kb_cli_missing(cli, "--save DIR or --csv FILE", error);
    return !csv || (!save && !plan->threads) ||
           kb_refuse(error, "--%s does not go with --csv", save ? "save" : "threads");
}

static bool run(kb_cli *cli, kb_error *error) {
    const char *csv = NULL, *save = NULL;
    kb_selfplay plan = {.bot = "random"};
    const kb_flag flags[] = {
        {"games", KB_FLAG_INT, &plan.games, 1, INT_MAX, NULL},
        {"save", KB_FLAG_TEXT, &save, 0, 0, NULL},
        {"csv", KB_FLAG_TEXT, &csv, 0, 0, NULL},
        {"bot", KB_FLAG_TEXT, &plan.bot, 0, 0, NULL},
        {"threads", KB_FLAG_INT, &plan.threads, 1, KB_MAX_THREADS, NULL},
        {0},
    };
    if (!kb_cli_parse(cli, flags, 1, error) || !check_flags(cli, &plan, csv, save, error) ||
        !kb_setup_from_spec(cli->args[0], &plan.setup, error))
        return false;
    plan.path = csv ? csv : save;
    bool ok = (csv ? kb_selfplay_log : kb_selfplay_records)(cli, &plan, error) &&
              report(cli, &plan, error);
    kb_text_free(&plan.written);
    return ok;
}

const kb_command kb_selfplay_command = {
    .name = "selfplay",
    .summary = "save a bot's games against itself",
    .help = "Usage: kibitz selfplay GAME --games N (--save DIR | --csv FILE) [FLAGS]\n"
            "\n"
            "Saves the records of any game, which Python's kibitz.dataset turns into arrays;\n"
            "or a row for each move of a game on a board, for `train --method log`.\n"
            "\n"
            "  --games N    how many games to play\n"
            "  --save DIR   the records, a thousand to a file\n"
            "  --csv FILE   the log: " KB_LOG_HEADER "\n"
            "  --force      replace an earlier run's games, once all the games are played\n"
            "  --bot BOT    who plays every seat (default: random)\n"
            "  --threads N  with --save, games played at once (every core); the same games\n"
            "  --seed N     repeats a run exactly\n"
            "  --json       print the result as JSON\n"
            "\n"
            "Examples:\n"
            "  kibitz selfplay doudizhu --games 100 --bot net --save games\n"
            "  kibitz selfplay tictactoe --games 5000 --csv games.csv\n"
            "  kibitz selfplay connect4 --games 10 --bot uct:iterations=100 --csv uct.csv\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_FORCE,
    .run = run,
};
