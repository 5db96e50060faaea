#include "cli/train/selfplay.h"

#include "arena/json.h"
#include "cli/train/files.h"
#include "games/registry.h"
#include "interface/training.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CURVE_POINTS 40
#define SAVE_SECONDS 20
#define MEASURE_SECONDS 1 // at least this long between running scores
#define MEASURE_SHARE 0.1 // and no more of the time than this goes to them

typedef struct {
    const kb_cli *cli;
    kb_train_flags flags;
    kb_run run;
    kb_train_files files;
    kb_progress bar;
    double measured_at, next_measure; // the last running score's progress; the next one's seconds
} training;

static double progress_of(const training *t) {
    double by_time = t->flags.minutes > 0 ? t->run.seconds / (t->flags.minutes * 60) : 0;
    double by_games = t->flags.games > 0 ? (double)t->run.trainer.games / t->flags.games : 0;
    return fmax(by_time, by_games);
}

static kb_curve_point last_point(const kb_run *run) {
    return run->curve_count ? run->curve[run->curve_count - 1]
                            : (kb_curve_point){.score = NAN, .error = NAN};
}

// Records the command in the net's metadata, without the file's name, which may be private.
static void note_command(training *t) {
    const kb_train_options *options = &t->run.trainer.options;
    kb_text *out = &t->run.commands;
    if (options->cluster)
        kb_text_add(out, "mpirun -n %d kibitz-mpi train ", options->cluster->size);
    else
        kb_text_add(out, "kibitz train ");
    kb_write_game_spec(&options->setup, out);
    if (t->flags.minutes > 0)
        kb_text_add(out, " --minutes %g", t->flags.minutes);
    if (t->flags.games > 0)
        kb_text_add(out, " --games %d", t->flags.games);
    if (options->opponent) {
        kb_error printable = {0}; // a spec may be any bytes, and metadata must be UTF-8
        kb_refuse(&printable, "%s", options->opponent);
        kb_text_add(out, " --against '%s'", printable.message);
    }
    if (t->flags.sparring >= 0)
        kb_text_add(out, " --sparring %g", options->sparring);
    const int *widths = t->run.trainer.model.policy.shape.widths;
    if (t->flags.layers)
        kb_text_add(out, " --layers first=%d,second=%d,third=%d", widths[0], widths[1], widths[2]);
    if (options->muon)
        kb_text_add(out, " --optimiser muon");
    if (options->rate > 0)
        kb_text_add(out, " --rate %g", options->rate);
    kb_text_add(out, " --threads %d --seed %llu%s%s --out FILE\n", options->threads,
                (unsigned long long)options->seed, options->all_rules ? " --all-rules" : "",
                t->flags.resume ? " --resume" : "");
}

// Rank 0's clock, so that all ranks decide alike.
static bool read_clock(const training *t, double *now, kb_error *error) {
    *now = kb_now();
    return kb_cluster_broadcast(t->cli->cluster, now, sizeof *now, error);
}

static bool measure(training *t, kb_error *error) {
    double start, end;
    if (!read_clock(t, &start, error) || !kb_run_measure(&t->run, error) ||
        !read_clock(t, &end, error))
        return false;
    t->measured_at = progress_of(t);
    t->next_measure = t->run.seconds + fmax(MEASURE_SECONDS, (end - start) / MEASURE_SHARE);
    return true;
}

static bool measure_is_due(const training *t) {
    return progress_of(t) >= 1 || (progress_of(t) >= t->measured_at + 1.0 / CURVE_POINTS &&
                                   t->run.seconds >= t->next_measure);
}

// With no terminal to draw a bar on, as under a launcher, there is a line for each checkpoint.
static void show_progress(training *t, bool saved) {
    const kb_trainer *trainer = &t->run.trainer;
    if (kb_rank(t->cli->cluster) > 0)
        return;
    char line[120];
    double done = fmin(progress_of(t), 1);
    snprintf(line, sizeof line, "%lld games, %.3f against %s", (long long)trainer->games,
             last_point(&t->run).score, kb_opponent_spec(&trainer->options));
    kb_progress_show(&t->bar, done, "%s", line);
    if (saved && !isatty(STDERR_FILENO))
        fprintf(stderr, "%3.0f%%  %s\n", 100 * done, line);
}

static bool claim(training *t, kb_error *error) {
    return kb_rank(t->cli->cluster) > 0 ||
           kb_train_files_claim(&t->files, &t->run, t->flags.resume, t->cli->force, error);
}

static bool save(training *t, kb_error *error) {
    return kb_trainer_gather(&t->run.trainer, error) &&
           (kb_rank(t->cli->cluster) > 0 ||
            kb_train_files_save(&t->files, &t->run, progress_of(t) >= 1, error));
}

static bool train(training *t, kb_error *error) {
    kb_run *run = &t->run;
    double now = 0;
    note_command(t);
    // Saving at once finds a disk that is too full before any work is lost to it.
    bool ok = claim(t, error) && measure(t, error) && save(t, error) && read_clock(t, &now, error);
    double origin = now - run->seconds, saved_at = run->seconds;
    while (ok && progress_of(t) < 1 && !run->trainer.stopped) {
        int64_t left = t->flags.games > 0 ? t->flags.games - run->trainer.games : INT64_MAX;
        ok = kb_trainer_step(&run->trainer, progress_of(t), left, error) &&
             read_clock(t, &now, error);
        run->seconds = now - origin;
        if (ok && !run->trainer.stopped && measure_is_due(t))
            ok = measure(t, error);
        bool saves = ok && run->seconds >= saved_at + SAVE_SECONDS;
        if (saves) {
            saved_at = run->seconds;
            ok = save(t, error);
        }
        show_progress(t, saves);
    }
    kb_progress_clear(&t->bar);
    return ok && save(t, error);
}

static bool report(const training *t, kb_error *error) {
    const kb_run *run = &t->run;
    kb_curve_point last = last_point(run);
    const kb_text *written = &t->files.current[KB_RUN_NET].path;
    const char *net = written->length ? written->chars : run->path;
    if (progress_of(t) < 1 && strcmp(net, run->path) != 0)
        fprintf(stderr,
                "kibitz: stopped early, so %s is left as it is; go on with --resume --out %s\n",
                run->path, net);
    else if (progress_of(t) < 1)
        fprintf(stderr, "kibitz: stopped early; add --resume to the same command to go on\n");
    if (!t->cli->json) {
        printf("%lld games in %.0f s.", (long long)run->trainer.games, run->seconds);
        if (run->curve_count > 0)
            printf(" Score against %s: %.3f ± %.3f.", kb_opponent_spec(&run->trainer.options),
                   last.score, last.error);
        printf("\nThe net is %s, and its learning curve %s.svg.\n", net, net);
        return true;
    }
    json_t *reply =
        json_pack("{sI sf so so}", "games", (json_int_t)run->trainer.games, "seconds", run->seconds,
                  "score", kb_json_finite(last.score), "error", kb_json_finite(last.error));
    bool ok = kb_cli_print_json(reply, error);
    json_decref(reply);
    return ok;
}

// Changes those of `widths` that --layers names.
static bool read_layers(const training *t, int *widths, kb_error *error) {
    kb_text spec = {0};
    kb_text_add(&spec, ":%s", t->flags.layers ? t->flags.layers : "");
    bool ok = kb_read_widths(kb_text_string(&spec), widths, error) || kb_at(error, "--layers");
    kb_text_free(&spec);
    return ok;
}

static bool resume(training *t, kb_error *error) {
    int widths[KB_STACK_LAYERS];
    if (!kb_run_resume(&t->run, error))
        return false;
    memcpy(widths, t->run.trainer.model.policy.shape.widths, sizeof widths);
    return read_layers(t, widths, error) &&
           (kb_run_widen(&t->run, widths, error) || kb_at(error, "--layers"));
}

static bool begin(training *t, kb_error *error) {
    if (t->flags.resume)
        return resume(t, error);
    int widths[KB_STACK_LAYERS];
    memcpy(widths, t->flags.setup.game->features->training->widths, sizeof widths);
    return read_layers(t, widths, error) && kb_run_start(&t->run, widths, error);
}

bool kb_train_selfplay(const kb_cli *cli, const kb_train_flags *flags, kb_error *error) {
    training *t = calloc(1, sizeof *t);
    if (!t)
        return kb_no_memory(error);
    t->cli = cli;
    t->flags = *flags;
    t->run.path = flags->out;
    t->run.trainer.options = (kb_train_options){
        .setup = flags->setup,
        .all_rules = flags->all_rules,
        .seed = cli->seed,
        .cluster = cli->cluster,
        .threads = flags->threads ? flags->threads : kb_cli_cores(cli),
        .muon = flags->muon > 0,
        .rate = flags->rate,
        .opponent = flags->against,
        .sparring = flags->sparring >= 0 ? flags->sparring : flags->against != NULL,
        .host = kb_cli_shared_host(cli),
        .stop = kb_cli_catch_stop(),
    };
    if (flags->minutes == 0 && flags->games == 0)
        t->flags.minutes = flags->setup.game->features->training->minutes;
    bool ok = begin(t, error);
    bool is_rank_zero = kb_rank(cli->cluster) == 0;
    if (ok && progress_of(t) < 1)
        ok = train(t, error);
    else if (ok && is_rank_zero)
        fprintf(stderr, "kibitz: this run is complete; raise --minutes or --games to go on\n");
    ok = ok && (!is_rank_zero || report(t, error));
    kb_train_files_free(&t->files);
    kb_run_free(&t->run);
    free(t);
    return ok;
}
