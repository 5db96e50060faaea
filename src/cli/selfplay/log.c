#include "cli/selfplay/log.h"

#include "classic/log.h"
#include "classic/sigmoid_net.h"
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

bool kb_selfplay_log(const kb_cli *cli, kb_selfplay *run, kb_error *error) {
    const kb_board *board = kb_board_of(run->setup.game, error);
    if (!board)
        return kb_refuse(error, "%s is not played on a board of cells: use --save DIR, not --csv",
                         run->setup.game->name);
    if (run->games > kb_log_most_games(board))
        return kb_refuse(error, "a log holds at most %d games of %s", kb_log_most_games(board),
                         run->setup.game->name);
    kb_host host = kb_cli_host();
    session s = {.bot = kb_bot_open(run->bot, &run->setup, &host, error),
                 .rng = kb_rng_from(cli->seed)};
    kb_text_add(&s.log, KB_LOG_HEADER "\n");
    bool ok = s.bot && kb_cli_claim(cli, &s.file, run->path, error) &&
              kb_record_begin(&s.record, &run->setup, error) && play_games(&s, run->games, error) &&
              save(&s, run->games, error);
    run->played = s.games;
    kb_text_add(&run->written, "%s", kb_text_string(&s.file.path));
    kb_output_free(&s.file);
    kb_text_free(&s.log);
    kb_record_free(&s.record);
    kb_bot_close(s.bot);
    return ok;
}
