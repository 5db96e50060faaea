#include "cli/selfplay/records.h"

#include "base/threads.h"
#include "cli/games_folder.h"
#include <stdio.h>

#define GAMES_IN_FILE 1000

// Cards and bots draw on separate streams, so that no bot's seed leads to a deal.
enum { CARD_STREAM, BOT_STREAM };

typedef struct {
    kb_selfplay *run;
    uint64_t seed;
    const atomic_bool *stop;
    kb_bot *bots[KB_MAX_THREADS];
    kb_games_folder folder;
    kb_progress bar;
    // The games of one file. One that was stopped has no text.
    int count;
    kb_text texts[GAMES_IN_FILE];
    atomic_int next;
    atomic_bool failed;
    kb_error *error;
    kb_lang lang;
} session;

static bool play_game(const session *s, kb_bot *bot, int game, kb_text *out, kb_error *error) {
    uint64_t cards = kb_seed_child(kb_seed_child(s->seed, CARD_STREAM), (uint64_t)game);
    uint64_t bots = kb_seed_child(kb_seed_child(s->seed, BOT_STREAM), (uint64_t)game);
    kb_record record;
    bool ok = kb_record_deal(&record, &s->run->setup, cards, error);
    while (ok && kb_record_turn(&record) != KB_NOBODY && !*s->stop) {
        kb_move move;
        uint64_t seed = kb_seed_child(bots, (uint64_t)record.count);
        ok = kb_bot_choose(bot, &record, seed, s->stop, &move, error) &&
             kb_record_play(&record, move, &(kb_style){0}, error);
    }
    if (ok && !*s->stop)
        kb_record_write(&record, out);
    kb_record_free(&record);
    return *s->stop || (ok && (!out->failed || kb_no_memory(error)));
}

static void play_share(void *context, int thread) {
    session *s = context;
    kb_error error = {.lang = s->lang};
    for (int i; !s->failed && !*s->stop && (i = s->next++) < s->count;) {
        int game = s->run->played + i;
        if (!play_game(s, s->bots[thread], game, &s->texts[i], &error) &&
            !atomic_exchange(&s->failed, true))
            *s->error = error;
        if (thread == 0)
            kb_progress_show(&s->bar, (double)game / s->run->games, "%d games", game);
    }
}

// Keeps the games before the first that was stopped, so that short ones are not favoured.
static bool write_file(session *s, kb_error *error) {
    kb_text file = {0};
    char name[32];
    snprintf(name, sizeof name, KB_SELFPLAY_FILE, s->run->played + 1);
    for (int i = 0; i < s->count && s->texts[i].length; i++, s->run->played++)
        kb_text_add(&file, "%s%s", i ? "\n" : "", s->texts[i].chars);
    bool ok = (!file.length && !file.failed) || kb_games_folder_add(&s->folder, name, &file, error);
    kb_text_free(&file);
    return ok;
}

static bool play_file(session *s, kb_error *error) {
    s->count = kb_min(s->run->games - s->run->played, GAMES_IN_FILE);
    s->next = 0;
    kb_parallel(s->run->threads, play_share, s);
    bool ok = !s->failed && write_file(s, error);
    for (int i = 0; i < s->count; i++)
        kb_text_free(&s->texts[i]);
    return ok;
}

static bool play_all(session *s, kb_error *error) {
    kb_selfplay *run = s->run;
    s->stop = kb_cli_catch_stop();
    bool ok = true;
    while (ok && run->played < run->games && !*s->stop)
        ok = play_file(s, error);
    kb_progress_clear(&s->bar);
    bool complete = run->played == run->games;
    if (ok && !complete)
        fprintf(stderr, "kibitz: stopped early; the games that were finished are saved\n");
    bool in_place = !run->played || (complete && s->folder.replaces);
    kb_text_add(&run->written, "%s", in_place ? run->path : kb_text_string(&s->folder.current));
    return ok && kb_games_folder_finish(&s->folder, complete, error);
}

static bool open_bots(session *s, kb_error *error) {
    kb_host host = kb_cli_host();
    host.threads = 1;
    for (int i = 0; i < s->run->threads; i++)
        if (!(s->bots[i] = kb_bot_open(s->run->bot, &s->run->setup, &host, error)))
            return false;
    return true;
}

// So that a game which cannot be dealt leaves no folder.
static bool check_deal(const kb_setup *setup, kb_error *error) {
    kb_record record;
    bool ok = kb_record_deal(&record, setup, 0, error);
    kb_record_free(&record);
    return ok;
}

bool kb_selfplay_records(const kb_cli *cli, kb_selfplay *run, kb_error *error) {
    session s = {.run = run, .seed = cli->seed, .error = error, .lang = error->lang};
    run->threads = kb_min(run->threads ? run->threads : kb_cores(), run->games);
    bool ok = check_deal(&run->setup, error) && open_bots(&s, error) &&
              kb_games_folder_claim(&s.folder, run->path, cli->force, error) && play_all(&s, error);
    for (int i = 0; i < run->threads; i++)
        kb_bot_close(s.bots[i]);
    kb_games_folder_free(&s.folder);
    return ok;
}
