// `kibitz selfplay`: a bot plays itself, and each move becomes a row of a log.
#include "cli/cli.h"

#include "classic/log.h"
#include "classic/sigmoid_net.h"
#include "games/registry.h"
#include <limits.h>
#include <stdio.h>

typedef struct {
    kb_bot *bot;
    kb_record record;
    kb_rng rng;
    kb_text log;
    kb_output file;
    int games;
} session;

// A game that is stopped is left out.
static bool play_game(session *s, const atomic_bool *stop, kb_error *error) {
    kb_record_rewind(&s->record, 0);
    while (kb_record_turn(&s->record) != KB_NOBODY) {
        kb_move move;
        bool ok = kb_bot_choose(s->bot, &s->record, kb_rng_next(&s->rng) >> 11, stop, &move, error);
        if (*stop)
            return true;
        if (!ok || !kb_record_play(&s->record, move, &(kb_style){0}, error))
            return false;
    }
    kb_log_write_game(&s->record, &s->log);
    s->games++;
    return !s->log.failed || kb_no_memory(error);
}

static bool play_games(session *s, int games, kb_error *error) {
    const atomic_bool *stop = kb_cli_catch_stop();
    kb_progress bar = {0};
    bool ok = true;
    while (ok && s->games < games && !*stop) {
        ok = play_game(s, stop, error);
        kb_progress_show(&bar, (double)s->games / games, "%d games", s->games);
    }
    kb_progress_clear(&bar);
    if (ok && s->games < games)
        fprintf(stderr, "kibitz: stopped early; the log has the games that were finished\n");
    return ok;
}

static bool save(session *s, int games, kb_error *error) {
    if (s->games < games)
        kb_output_stopped(&s->file, error->lang);
    return kb_output_write_text(&s->file, &s->log, error);
}

static bool report(const kb_cli *cli, int games, const char *path, kb_error *error) {
    if (!cli->json) {
        printf("%d games are in %s.\n", games, path);
        return true;
    }
    json_t *reply = json_pack("{si}", "games", games);
    bool ok = kb_cli_print_json(reply, error);
    json_decref(reply);
    return ok;
}

static bool run(kb_cli *cli, kb_error *error) {
    const char *path = NULL, *spec = "random";
    int games = 0;
    const kb_flag flags[] = {
        {"games", KB_FLAG_INT, &games, 1, INT_MAX, NULL},
        {"csv", KB_FLAG_TEXT, &path, 0, 0, NULL},
        {"bot", KB_FLAG_TEXT, &spec, 0, 0, NULL},
        {0},
    };
    kb_setup setup;
    if (!kb_cli_parse(cli, flags, 1, error))
        return false;
    if (cli->arg_count == 0 || !games || !path)
        return kb_cli_missing(cli,
                              !cli->arg_count ? "a game"
                              : games         ? "--csv FILE"
                                              : "--games N",
                              error);
    if (!kb_setup_from_spec(cli->args[0], &setup, error))
        return false;
    const kb_board *board = kb_board_of(setup.game, error);
    if (!board)
        return false;
    if (games > kb_log_most_games(board))
        return kb_refuse(error, "a log holds at most %d games of %s", kb_log_most_games(board),
                         setup.game->name);
    kb_host host = kb_cli_host();
    session s = {.bot = kb_bot_open(spec, &setup, &host, error), .rng = kb_rng_from(cli->seed)};
    kb_text_add(&s.log, KB_LOG_HEADER "\n");
    bool ok = s.bot && kb_cli_claim(cli, &s.file, path, error) &&
              kb_record_begin(&s.record, &setup, error) && play_games(&s, games, error) &&
              save(&s, games, error) && report(cli, s.games, kb_text_string(&s.file.path), error);
    kb_output_free(&s.file);
    kb_text_free(&s.log);
    kb_record_free(&s.record);
    kb_bot_close(s.bot);
    return ok;
}

const kb_command kb_selfplay_command = {
    .name = "selfplay",
    .summary = "log a bot's games against itself, move by move",
    .help = "Usage: kibitz selfplay GAME --games N --csv FILE [FLAGS]\n"
            "\n"
            "Writes a row for each move of a game on a board, for `train --method log`.\n"
            "\n"
            "  --games N   how many games to play\n"
            "  --csv FILE  the log: " KB_LOG_HEADER "\n"
            "  --force     replace FILE if it exists, once all the games are played\n"
            "  --bot BOT   who plays both seats (default: random)\n"
            "  --seed N    repeats a run exactly\n"
            "  --json      print the result as JSON\n"
            "\n"
            "Examples:\n"
            "  kibitz selfplay tictactoe --games 5000 --csv games.csv\n"
            "  kibitz selfplay connect4 --games 10 --bot uct:iterations=100 --csv uct.csv\n",
    .takes = KB_TAKES_SEED | KB_TAKES_JSON | KB_TAKES_FORCE,
    .run = run,
};
