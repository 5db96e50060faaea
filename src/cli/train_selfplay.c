// The loop of `train`: batches, the running score, checkpoints and the progress bar.
#include "cli/train.h"
#include "games/registry.h"
#include "train/run.h"
#include <stdio.h>
#include <stdlib.h>

#define CURVE_POINTS 40
#define SAVE_SECONDS 20
#define MEASURE_SECONDS 1 // at least this long between running scores

typedef struct {
    const kb_cli *cli;
    kb_train_flags flags;
    kb_run run;
} training;

static double progress_of(const training *t) {
    double by_time = t->flags.minutes > 0 ? t->run.seconds / (t->flags.minutes * 60) : 0;
    double by_games = t->flags.games > 0 ? (double)t->run.trainer.games / t->flags.games : 0;
    return fmax(by_time, by_games);
}

// The command in full, but for the file's name, which is nobody else's business.
static void note_command(training *t) {
    const kb_course *course = &t->run.trainer.course;
    kb_text *out = &t->run.commands;
    kb_text_add(out, "kibitz train ");
    kb_write_game_spec(&course->setup, out);
    if (t->flags.minutes > 0)
        kb_text_add(out, " --minutes %g", t->flags.minutes);
    if (t->flags.games > 0)
        kb_text_add(out, " --games %d", t->flags.games);
    if (course->sparring > 0)
        kb_text_add(out, " --sparring %g", course->sparring);
    kb_text_add(out, " --threads %d --seed %llu%s%s --out FILE\n", course->threads,
                (unsigned long long)course->seed, course->all_rules ? " --all-rules" : "",
                t->flags.resume ? " --resume" : "");
}

static bool measure_is_due(const training *t, double measured_at) {
    return progress_of(t) >= measured_at + 1.0 / CURVE_POINTS &&
           t->run.seconds >= t->run.curve[t->run.curve_count - 1].seconds + MEASURE_SECONDS;
}

static bool train(training *t, const atomic_bool *stop, kb_error *error) {
    kb_run *run = &t->run;
    kb_progress bar = {0};
    note_command(t);
    // Saving at once finds a path that cannot be written before any work is lost to it.
    bool ok = (run->curve_count > 0 || kb_run_measure(run, error)) && kb_run_save(run, error);
    double origin = kb_now() - run->seconds, saved_at = run->seconds, measured_at = progress_of(t);
    while (ok && progress_of(t) < 1 && !*stop) {
        int64_t left = t->flags.games > 0 ? t->flags.games - run->trainer.games : INT64_MAX;
        kb_trainer_step(&run->trainer, progress_of(t), left);
        run->seconds = kb_now() - origin;
        if (measure_is_due(t, measured_at) || progress_of(t) >= 1) {
            measured_at = progress_of(t);
            ok = kb_run_measure(run, error);
        }
        if (ok && run->seconds >= saved_at + SAVE_SECONDS) {
            saved_at = run->seconds;
            ok = kb_run_save(run, error);
        }
        kb_progress_show(&bar, fmin(progress_of(t), 1), "%lld games, %.3f against rules",
                         (long long)run->trainer.games, run->curve[run->curve_count - 1].score);
    }
    kb_progress_clear(&bar);
    return ok && kb_run_save(run, error);
}

static bool report(const training *t, kb_error *error) {
    const kb_run *run = &t->run;
    kb_curve_point last = run->curve_count ? run->curve[run->curve_count - 1] : (kb_curve_point){0};
    if (progress_of(t) < 1)
        fprintf(stderr, "kibitz: stopped early; add --resume to the same command to go on\n");
    if (!t->cli->json) {
        printf("%lld games in %.0f s. Score against rules: %.3f ± %.3f.\n",
               (long long)run->trainer.games, run->seconds, last.score, last.error);
        printf("The net is %s, and its learning curve %s.svg.\n", run->path, run->path);
        return true;
    }
    json_t *reply = json_pack("{sI sf sf sf}", "games", (json_int_t)run->trainer.games, "seconds",
                              run->seconds, "score", last.score, "error", last.error);
    bool ok = kb_cli_print_json(reply, error);
    json_decref(reply);
    return ok;
}

static bool begin(training *t, kb_error *error) {
    if (t->flags.resume)
        return kb_run_resume(&t->run, error);
    if (kb_run_exists(&t->run))
        return kb_refuse(error, "%s.checkpoint holds an earlier run: add --resume, or remove it",
                         t->run.path);
    return kb_run_start(&t->run, error);
}

bool kb_train_selfplay(const kb_cli *cli, const kb_train_flags *flags, kb_error *error) {
    training *t = calloc(1, sizeof *t);
    if (!t)
        return kb_no_memory(error);
    t->cli = cli;
    t->flags = *flags;
    t->run.path = flags->out;
    t->run.trainer.course =
        (kb_course){flags->setup, flags->all_rules, cli->seed,
                    flags->threads ? flags->threads : kb_cores(), flags->sparring};
    if (flags->minutes == 0 && flags->games == 0)
        t->flags.minutes = flags->setup.game->features->minutes;
    bool ok = begin(t, error);
    if (ok && progress_of(t) >= 1)
        fprintf(stderr, "kibitz: this run is complete; raise --minutes or --games to go on\n");
    else if (ok)
        ok = train(t, kb_cli_catch_stop(), error);
    ok = ok && report(t, error);
    kb_run_free(&t->run);
    free(t);
    return ok;
}
